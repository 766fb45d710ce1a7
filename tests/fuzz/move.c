#include "fuzz/fuzz.h"
#include "game/notation.h"

/* Parses the input as a move. A move that parses must survive being written and parsed again,
 * and playing a legal one must not add objects. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_auto(Rules) rules;
  g_autofree char *text = fuzz_rules_and_text(data, size, &rules);
  Move move, reparsed;
  if (!move_parse(&move, word_of(text), NULL))
    return 0;
  g_autoptr(GString) written = g_string_new(NULL);
  move_write(&move, written);
  g_assert_true(move_parse(&reparsed, word_of(written->str), NULL));
  g_assert_cmpint(move_compare(&move, &reparsed), ==, 0);

  g_auto(Position) position = {0};
  g_assert_true(notation_parse_position(&rules, &position, "startpos", NULL));
  double before = position_count_objects(&position);
  if (rules_check_move(&rules, &position, &move, NULL))
    rules_play(&rules, &position, &move);
  g_assert_cmpfloat(position_count_objects(&position), <=, before);
  return 0;
}
