/* Tests how sums of games are read, and sums of huge heaps. answers.c compares small ones with
 * brute force. */
#include "game/notation.h"
#include "support/game.h"

static void assert_reads_as(const char *name, const char *text, const char *expected) {
  g_auto(Rules) rules;
  rules_init(&rules);
  g_auto(Position) position = {0};
  g_autoptr(GError) error = NULL;
  g_autoptr(GString) out = g_string_new(NULL);
  if (rules_set_name(&rules, word_of(name), &error) &&
      notation_parse_position(&rules, &position, text, &error)) {
    g_string_append_printf(out, "%s ", rules.name);
    position_write(&position, out);
  } else {
    text_append(out, error->message);
  }
  if (!g_pattern_match_simple(expected, out->str))
    g_assert_cmpstr(out->str, ==, expected);
}

static void test_heaps_keep_their_games(void) {
  assert_reads_as("nim+kayles", "3 7", "nim+kayles 3@1/7@2 p1");
  assert_reads_as("nim+kayles", "(7@2, 100@2, 3@1) p2", "nim+kayles 7@2/100@2/3@1 p2");
  assert_reads_as("nim+kayles", "3/7 moves b1b2 c2", "nim+kayles 3@1/4@2/0@2 p1");
  assert_reads_as("Nim + Grundy's game", "startpos", "nim+grundy 5@1/17@2 p1");
}

static void test_bad_input_names_the_cause(void) {
  assert_reads_as("nim+fibonacci", "1 2", "*fibonacci cannot be part of a sum*");
  assert_reads_as("nim+", "1", "*a game on each side*");
  assert_reads_as("+++++++++++++++++", "1", "*at most 16 games*");
  assert_reads_as("nim+kayles", "1 2 3", "*give 2 heaps, or mark each*");
  assert_reads_as("nim+kayles", "1@1/2", "either every heap is marked*");
  assert_reads_as("nim+kayles", "1/2@1", "either every heap is marked*");
  assert_reads_as("nim+kayles", "1@3", "*only 2 games");
  assert_reads_as("nim+kayles", "1@0", "the game after @ must be*");
  assert_reads_as("nim+kayles", "3 7 moves b3", "*heap b follows kayles: *");
  assert_reads_as("nim", "1@1", "*only in a sum*");
}

static void test_huge_heaps(void) {
  g_autoptr(Solver) solver = solver_for("nim+kayles+lasker+grundy", FALSE);
  const Rules *rules = solver_rules(solver);
  g_auto(Position) position = {0};
  g_autoptr(GString) moves = g_string_new(NULL);
  /* Kayles repeats with period 12, in which a large heap of 12k has the value 4. */
  notation_parse_position(rules, &position, "1000000000000@1/12000000000000000000@2", NULL);
  g_assert_true(solver_write_winning_moves(solver, &position, moves));
  g_assert_cmpstr(moves->str, ==, "a999999999996");

  notation_parse_position(rules, &position, "18446744073709551615@1/18446744073709551615@3", NULL);
  Verdict verdict;
  choice_make(solver, &position, LENGTHS_OF_ENDINGS, &verdict);
  g_assert_cmpint(verdict.outcome, ==, OUTCOME_WIN);
  rules_play(rules, &position, &verdict.move);
  g_assert_cmpint(solver_outcome(solver, &position), ==, OUTCOME_LOSS);

  notation_parse_position(rules, &position, "5@1/1000000000000@4", NULL);
  effort_begin(solver_effort(solver), 10000, EFFORT_UNLIMITED);
  choice_make(solver, &position, LENGTHS_OF_ENDINGS, &verdict);
  g_assert_cmpint(verdict.outcome, ==, OUTCOME_UNKNOWN);
  g_assert_true(rules_check_move(rules, &position, &verdict.move, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sums/heaps-keep-their-games", test_heaps_keep_their_games);
  g_test_add_func("/sums/bad-input-names-the-cause", test_bad_input_names_the_cause);
  g_test_add_func("/sums/huge-heaps-are-exact-or-unknown", test_huge_heaps);
  return g_test_run();
}
