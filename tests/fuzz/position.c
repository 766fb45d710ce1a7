#include "analysis/choice.h"
#include "fuzz/fuzz.h"
#include "game/notation.h"

/* Parses the input as a position. One that parses must survive being written and parsed again, and
 * the solver must give a legal move unless the game is over. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_auto(Rules) rules;
  g_autofree char *text = fuzz_rules_and_text(data, size, &rules);
  g_auto(Position) position = {0};
  g_autoptr(GError) error = NULL;
  if (!notation_parse_position(&rules, &position, text, &error)) {
    g_assert_nonnull(error);
    return 0;
  }
  g_autoptr(GString) first = g_string_new(NULL), second = g_string_new(NULL);
  position_write(&position, first);
  g_assert_true(notation_parse_position(&rules, &position, first->str, NULL));
  position_write(&position, second);
  g_assert_cmpstr(first->str, ==, second->str);

  g_autoptr(Solver) solver = solver_new(&rules);
  effort_begin(solver_effort(solver), 5000, EFFORT_UNLIMITED);
  Verdict verdict;
  choice_make(solver, &position, LENGTHS_OF_ENDINGS, &verdict);
  g_assert_cmpint(verdict.move.n_takes == 0, ==, rules_is_over(&rules, &position));
  g_assert_true(verdict.move.n_takes == 0 ||
                rules_check_move(&rules, &position, &verdict.move, NULL));
  return 0;
}
