#include "analysis/explain.h"
#include "fuzz/fuzz.h"
#include "game/notation.h"

/* Changes the game to the one that the text names. The stored name must give the same rules again,
 * and the solver must be able to explain the starting position in ASCII. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_auto(Rules) rules;
  g_autofree char *text = fuzz_rules_and_text(data, size, &rules);
  if (!rules_set_name(&rules, word_of(text), NULL))
    return 0;
  g_auto(Rules) reparsed = {0};
  rules_copy(&reparsed, &rules);
  g_assert_true(rules_set_name(&reparsed, word_of(rules.name), NULL) &&
                rules_equal(&rules, &reparsed));
  g_auto(Position) position = {0};
  g_assert_true(notation_parse_position(&rules, &position, "startpos", NULL));
  g_autoptr(Solver) solver = solver_new(&rules);
  effort_begin(solver_effort(solver), 50000, EFFORT_UNLIMITED);
  g_autoptr(GString) out = g_string_new(NULL);
  explain_position(solver, &position, out);
  g_assert_true(g_str_is_ascii(out->str));
  if (rules_required_heaps(&rules) == 0)
    solver_heap_value(solver, 3000, &(UInt128){0});
  return 0;
}
