/* Tests what the comparison with the oracle in families.c cannot reach in Chomp: large boards, a
 * sieve that is interrupted, and the hooks. */
#include "game/notation.h"
#include "support/game.h"

static void set_rectangle(Position *position, gsize n_rows, guint64 width) {
  position_reset(position);
  while (position->n_heaps < n_rows)
    position_add_heap(position, width);
}

static void assert_winning_moves(Solver *solver, const Position *position, const char *expected) {
  g_autoptr(GString) moves = g_string_new(NULL);
  g_assert_true(solver_write_winning_moves(solver, position, moves));
  g_assert_cmpstr(moves->str, ==, expected);
}

/* The peer in tests/bench/README.md finds the same moves. */
static void test_rectangles_with_two_winning_moves(void) {
  g_autoptr(Solver) solver = solver_for("chomp", FALSE);
  g_auto(Position) position = {0};
  set_rectangle(&position, 6, 13);
  assert_winning_moves(solver, &position, "d2 e5");
  set_rectangle(&position, 8, 10);
  assert_winning_moves(solver, &position, "d2 e5");
  set_rectangle(&position, 12, 13);
  assert_winning_moves(solver, &position, "j3 k5");
}

static void test_interrupted_work_is_kept(void) {
  g_autoptr(Solver) solver = solver_for("chomp", FALSE);
  g_auto(Position) position = {0};
  set_rectangle(&position, 8, 10);
  guint n_questions = 0;
  Verdict verdict;
  do {
    effort_begin(solver_effort(solver), 100, EFFORT_UNLIMITED);
    choice_make(solver, &position, LENGTHS_OF_ENDINGS, &verdict);
    g_assert_cmpint(verdict.outcome, !=, OUTCOME_LOSS);
    g_assert_true(rules_check_move(solver_rules(solver), &position, &verdict.move, NULL));
    g_assert_cmpuint(++n_questions, <, 1000);
  } while (verdict.outcome == OUTCOME_UNKNOWN);
  g_assert_cmpuint(n_questions, >, 10);
  effort_begin(solver_effort(solver), EFFORT_UNLIMITED, EFFORT_UNLIMITED);
  assert_winning_moves(solver, &position, "d2 e5");
}

/* Whatever a solver with little effort claims, one with no limit must confirm. */
static void test_short_effort_is_never_wrong(void) {
  Random random = {13};
  g_auto(Position) position = {0};
  for (int misere = 0; misere < 2; misere++) {
    g_autoptr(Solver) hurried = solver_for("chomp", misere);
    g_autoptr(Solver) patient = solver_for("chomp", misere);
    const Rules *rules = solver_rules(patient);
    guint n_known = 0;
    for (int game = 0; game < 40; game++) {
      set_rectangle(&position, random_between(&random, 3, 9), random_between(&random, 3, 9));
      while (!rules_is_over(rules, &position)) {
        Verdict verdict;
        effort_begin(solver_effort(hurried), random_between(&random, 1, 300), EFFORT_UNLIMITED);
        choice_make(hurried, &position, LENGTHS_OF_ENDINGS, &verdict);
        if (verdict.outcome != OUTCOME_UNKNOWN)
          g_assert_cmpint(verdict.outcome, ==, solver_outcome(patient, &position));
        n_known += verdict.outcome != OUTCOME_UNKNOWN;
        rules_play(rules, &position, &verdict.move);
        if (verdict.outcome == OUTCOME_WIN)
          g_assert_cmpint(solver_outcome(patient, &position), ==, OUTCOME_LOSS);
      }
    }
    g_assert_cmpuint(n_known, >, 100);
  }
}

static void test_large_square_is_won_in_a_hook(void) {
  g_autoptr(Solver) solver = solver_for("chomp", FALSE);
  g_auto(Position) position = {0};
  set_rectangle(&position, 200, 200);
  Verdict verdict;
  choice_make(solver, &position, LENGTHS_OF_ENDINGS, &verdict);
  g_assert_cmpint(verdict.outcome, ==, OUTCOME_WIN);
  g_assert_cmpuint(verdict.move.takes[0].heap, ==, 1);
  g_assert_cmpuint(verdict.move.takes[0].amount, ==, 199);
  g_assert_false(solver_each_winning_move(solver, &position, move_keep_first, &verdict.move));
}

static void test_memory_limit_is_kept(void) {
  g_autoptr(Solver) solver = solver_for("chomp", FALSE);
  Effort *effort = solver_effort(solver);
  effort->memory.limit = 20000;
  g_auto(Position) position = {0};
  set_rectangle(&position, 12, 13);
  g_assert_cmpint(solver_outcome(solver, &position), ==, OUTCOME_UNKNOWN);
  set_rectangle(&position, 6, 13);
  assert_winning_moves(solver, &position, "d2 e5");
  g_assert_cmpuint(effort->memory.used, <=, effort->memory.limit);
}

/* MultiPV asks about thousands of positions after the effort has ended, and each must be cheap. */
static void test_no_work_begins_after_the_effort_ends(void) {
  g_autoptr(Solver) solver = solver_for("chomp", FALSE);
  g_auto(Position) position = {0};
  set_rectangle(&position, 3, 80000);
  effort_begin(solver_effort(solver), 1000, EFFORT_UNLIMITED);
  g_assert_cmpint(solver_outcome(solver, &position), ==, OUTCOME_UNKNOWN);
  g_assert_cmpuint(solver_effort(solver)->memory.used, ==, 0);
}

static void test_huge_rows(void) {
  g_autoptr(Solver) solver = solver_for("chomp", FALSE);
  g_auto(Position) position = {0};
  set_rectangle(&position, 1, G_MAXUINT64);
  assert_winning_moves(solver, &position, "a18446744073709551614");
  set_rectangle(&position, 2, G_MAXUINT64);
  assert_winning_moves(solver, &position, "b1");
  position.heaps[1]--;
  assert_winning_moves(solver, &position, "none");
  set_rectangle(&position, 3, G_MAXUINT64);
  g_assert_cmpint(solver_outcome(solver, &position), ==, OUTCOME_UNKNOWN);
}

static void assert_refused(const char *text, const char *cause) {
  g_autoptr(Solver) solver = solver_for("chomp", FALSE);
  g_auto(Position) position = {0};
  g_autoptr(GError) error = NULL;
  g_assert_false(notation_parse_position(solver_rules(solver), &position, text, &error));
  g_assert_nonnull(strstr(error->message, cause));
}

static void test_bad_input_names_the_cause(void) {
  assert_refused("3/2/4", "row c is longer than row b");
  assert_refused("0/0", "poisoned square");
  assert_refused("3/2 moves a3", "poisoned");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chomp/rectangles-with-two-winning-moves",
                  test_rectangles_with_two_winning_moves);
  g_test_add_func("/chomp/interrupted-work-is-kept", test_interrupted_work_is_kept);
  g_test_add_func("/chomp/short-effort-is-never-wrong", test_short_effort_is_never_wrong);
  g_test_add_func("/chomp/large-square-is-won-in-a-hook", test_large_square_is_won_in_a_hook);
  g_test_add_func("/chomp/memory-limit-is-kept", test_memory_limit_is_kept);
  g_test_add_func("/chomp/no-work-begins-after-the-effort-ends",
                  test_no_work_begins_after_the_effort_ends);
  g_test_add_func("/chomp/huge-rows", test_huge_rows);
  g_test_add_func("/chomp/bad-input-names-the-cause", test_bad_input_names_the_cause);
  return g_test_run();
}
