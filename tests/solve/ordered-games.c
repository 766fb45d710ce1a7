/* Tests Staircase Nim and Circular Nim, in which the order of the heaps matters, beyond what the
 * oracle can check: their symmetry, their random moves, and 64-bit heaps. */
#include "game/notation.h"
#include "support/game.h"

/* Steps through all the positions with heaps up to `largest`. Returns FALSE after the last. */
static gboolean next_position(Position *position, guint64 largest) {
  for (gsize i = 0; i < position->n_heaps; i++) {
    if (position->heaps[i]++ < largest)
      return TRUE;
    position->heaps[i] = 0;
  }
  return FALSE;
}

/* There are 92 bracelets of six beads in three colours (OEIS A027671). */
static void test_canonical_circles(void) {
  g_autoptr(Solver) solver = solver_for("circular:3", FALSE);
  Position position = {.heaps = (guint64[6]){0}, .n_heaps = 6};
  g_auto(Position) canonical = {0};
  int n_canonical = 0;
  do {
    position_copy(&canonical, &position);
    rules_canonicalize(solver_rules(solver), &canonical);
    n_canonical += memcmp(canonical.heaps, position.heaps, 6 * sizeof(guint64)) == 0;
  } while (next_position(&position, 2));
  g_assert_cmpint(n_canonical, ==, 92);
}

/* Here a1b1c1 lies in one window, but a1c1 in two that start at its heaps. Of the 14 moves, 6 take
 * from two heaps. */
static void test_uniform_random_move(void) {
  g_autoptr(Solver) solver = solver_for("circular:3", FALSE);
  Position position = {.heaps = (guint64[]){1, 1, 1, 1}, .n_heaps = 4};
  Random random = {3};
  int n_pairs = 0;
  for (int i = 0; i < 14000; i++) {
    Move move;
    rules_random_move(solver_rules(solver), &position, &random, &move);
    n_pairs += move.n_takes == 2;
  }
  g_assert_cmpint(ABS(n_pairs - 6000), <, 250);
}

static void test_huge_circle(void) {
  g_autoptr(Solver) solver = solver_for("circular:16", FALSE);
  const Rules *rules = solver_rules(solver);
  g_auto(Position) position = {0};
  for (int i = 0; i < 20; i++)
    position_add_heap(&position, G_MAXUINT64);
  Random random = {4};
  while (!rules_is_over(rules, &position)) {
    Verdict verdict;
    effort_begin(solver_effort(solver), 1000, EFFORT_UNLIMITED);
    choice_make(solver, &position, LENGTHS_OF_ENDINGS, &verdict);
    g_assert_true(rules_check_move(rules, &position, &verdict.move, NULL));
    rules_random_move(rules, &position, &random, &verdict.move);
    g_assert_true(rules_check_move(rules, &position, &verdict.move, NULL));
    rules_play(rules, &position, &verdict.move);
  }
}

/* The winner's move must lead to a loss, and any move of the loser to a win. */
static void test_huge_staircases(void) {
  g_autoptr(Solver) solver = solver_for("staircase", FALSE);
  const Rules *rules = solver_rules(solver);
  g_auto(Position) position = {0};
  Random random = {5};
  for (int trial = 0; trial < 500; trial++) {
    position_reset(&position);
    for (guint64 left = G_MAXUINT64; left > 0; left -= position.heaps[position.n_heaps - 1])
      position_add_heap(&position, random_between(&random, 1, left));
    g_assert_true(rules_prepare_start(rules, &position, NULL));
    Outcome expected = solver_outcome(solver, &position);
    for (int ply = 0; ply < 8 && !rules_is_over(rules, &position); ply++, expected = -expected) {
      Verdict verdict;
      choice_make(solver, &position, LENGTHS_OF_ENDINGS, &verdict);
      g_assert_cmpint(verdict.outcome, !=, OUTCOME_UNKNOWN);
      g_assert_cmpint(verdict.outcome, ==, expected);
      if (expected == OUTCOME_LOSS)
        rules_random_move(rules, &position, &random, &verdict.move);
      g_assert_true(rules_check_move(rules, &position, &verdict.move, NULL));
      rules_play(rules, &position, &verdict.move);
    }
  }
}

static void test_limits(void) {
  g_autoptr(Solver) solver = solver_for("staircase", FALSE);
  g_auto(Rules) rules = {0};
  rules_copy(&rules, solver_rules(solver));
  g_auto(Position) position = {0};
  g_autoptr(GError) error = NULL;
  g_assert_false(notation_parse_position(&rules, &position, "18446744073709551615/1", &error));
  g_assert_nonnull(strstr(error->message, "a staircase holds at most 18446744073709551615"));
  g_clear_error(&error);
  g_assert_false(rules_set_name(&rules, word_of("circular:17"), &error));
  g_assert_nonnull(strstr(error->message, "K in circular:K"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/circular/turned-and-mirrored-circles-share-a-form", test_canonical_circles);
  g_test_add_func("/circular/random-moves-are-uniform", test_uniform_random_move);
  g_test_add_func("/circular/moves-are-legal-on-64-bit-heaps", test_huge_circle);
  g_test_add_func("/staircase/play-is-consistent-on-64-bit-heaps", test_huge_staircases);
  g_test_add_func("/limits/are-refused-with-the-cause", test_limits);
  return g_test_run();
}
