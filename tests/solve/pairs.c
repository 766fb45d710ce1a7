/* Tests that equal heaps cancel in normal play before any value is needed, and never in misère
 * play. */
#include "analysis/explain.h"
#include "analysis/grade.h"
#include "analysis/multipv.h"
#include "game/notation.h"
#include "support/game.h"
#include "support/oracle.h"

#define BILLION G_GUINT64_CONSTANT(1000000000)
/* Enough for the values of small heaps, and far too few for a billion. */
#define FEW_NODES 200000
#define POSITION_OF(...)                                                                           \
  (&(Position){.heaps = (guint64[]){__VA_ARGS__},                                                  \
               .n_heaps = sizeof((guint64[]){__VA_ARGS__}) / sizeof(guint64)})

static Solver *limited_solver(const char *name, gboolean misere) {
  Solver *solver = solver_for(name, misere);
  effort_begin(solver_effort(solver), FEW_NODES, EFFORT_UNLIMITED);
  return solver;
}

static void check_verdict(const char *name, const Position *position, Outcome outcome,
                          const char *move) {
  g_autoptr(Solver) solver = limited_solver(name, FALSE);
  Verdict verdict;
  choice_make(solver, position, LENGTHS_OF_ENDINGS, &verdict);
  g_assert_cmpint(verdict.outcome, ==, outcome);
  g_autoptr(GString) text = g_string_new(NULL);
  move_write(&verdict.move, text);
  g_assert_cmpstr(text->str, ==, move);
  g_assert_cmpint(solver_outcome(solver, position), ==, outcome);
}

static void test_huge_pairs(void) {
  check_verdict("grundy", POSITION_OF(BILLION, BILLION, 3), OUTCOME_WIN, "c0c1");
  check_verdict("grundy", POSITION_OF(BILLION, 4, BILLION), OUTCOME_LOSS, "a0a1");
  check_verdict("subtract:squares", POSITION_OF(G_MAXUINT64, 1, G_MAXUINT64), OUTCOME_WIN, "b1");
}

static void test_moves_that_pair(void) {
  check_verdict("0.6", POSITION_OF(2 * BILLION + 1), OUTCOME_WIN, "a1a1000000000");
  check_verdict("grundy", POSITION_OF(BILLION - 3, BILLION, 3), OUTCOME_WIN, "b0b3");
  check_verdict("grundy", POSITION_OF(BILLION, 2 * BILLION, 3 * BILLION), OUTCOME_WIN,
                "c0c1000000000");
  check_verdict("subtract:squares", POSITION_OF(BILLION, BILLION + 49), OUTCOME_WIN, "b49");
}

static void test_guess(void) {
  check_verdict("grundy", POSITION_OF(2 * BILLION, 2 * BILLION, BILLION), OUTCOME_UNKNOWN,
                "c0c499999999");
  check_verdict("grundy", POSITION_OF(BILLION, BILLION, BILLION), OUTCOME_UNKNOWN, "a0a499999999");
}

static void test_other_questions(void) {
  g_autoptr(Solver) solver = limited_solver("grundy", FALSE);
  const Position *won = POSITION_OF(BILLION, BILLION, 3);
  UInt128 sum;
  g_assert_cmpint(solver_nimsum(solver, won, &sum), ==, NIMSUM_KNOWN);
  g_assert_cmpuint(sum.low, ==, 1);
  g_autoptr(GString) text = g_string_new(NULL);
  g_assert_true(solver_write_winning_moves(solver, POSITION_OF(BILLION, BILLION), text));
  g_assert_cmpstr(text->str, ==, "none");
  explain_position(solver, won, text_clear(text));
  g_assert_nonnull(strstr(text->str, "Equal heaps cancel"));
  g_assert_nonnull(strstr(text->str, "Winning moves: unknown\nBest move: c0c1"));
  g_assert_cmpint(solver_effort(solver)->status, ==, EFFORT_RUNNING);
}

/* Each heap of 3 has one move, and it wins. No move on the pair can be decided. */
static void check_multipv(guint64 paired) {
  g_autoptr(Solver) solver = limited_solver("grundy", FALSE);
  g_autoptr(GArray) only = g_array_new(FALSE, FALSE, sizeof(Move));
  g_autoptr(GArray) lines = g_array_new(FALSE, TRUE, sizeof(Verdict));
  multipv_search(solver, POSITION_OF(paired, paired, 3, 3, 3), 4, only, LENGTHS_OF_ENDINGS, lines);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < lines->len; i++) {
    const Verdict *line = &g_array_index(lines, Verdict, i);
    move_write(&line->move, text);
    g_string_append_printf(text, " %s; ", outcome_name(line->outcome));
  }
  g_assert_cmpstr(text->str, ==, "c0c1 win; d0d1 win; e0e1 win; a0a1 unknown; ");
}

static void test_multipv(void) {
  check_multipv(BILLION); /* Its value would not fit in memory, so it is not attempted. */
  check_multipv(5000000); /* Its value is attempted, which uses all the effort. */
}

static void test_misere(void) {
  g_autoptr(Solver) solver = limited_solver("grundy", TRUE);
  g_assert_cmpint(solver_outcome(solver, POSITION_OF(BILLION, BILLION, 3)), ==, OUTCOME_UNKNOWN);
  g_assert_cmpint(solver_outcome(solver, POSITION_OF(BILLION, BILLION)), ==, OUTCOME_UNKNOWN);
}

static void test_many_heaps(void) {
  g_auto(Position) position = {0};
  position_add_heap(&position, 3);
  for (int copy = 0; copy < 2; copy++) {
    Random random = {13};
    for (int i = 0; i < 5000; i++)
      position_add_heap(&position, random_next(&random));
  }
  check_verdict("grundy", &position, OUTCOME_WIN, "a0a1");
  g_autoptr(Solver) solver = limited_solver("grundy", FALSE);
  effort_begin(solver_effort(solver), 0, EFFORT_UNLIMITED);
  g_assert_cmpint(solver_outcome(solver, &position), ==, OUTCOME_UNKNOWN);
}

/* With almost no nodes, heaps that are small enough for the oracle count as too large. Returns
 * whether the position was proven all the same. */
static gboolean check_without_values(const char *name, Oracle *oracle, GRand *random) {
  Heaps heaps = {.count = g_rand_int_range(random, 2, 5)};
  g_auto(Position) position = {0};
  for (int i = 0; i < heaps.count; i++) {
    heaps.sizes[i] = g_rand_int_range(random, 0, 9);
    position_add_heap(&position, heaps.sizes[i]);
  }
  g_autoptr(Solver) solver = solver_for(name, FALSE);
  effort_begin(solver_effort(solver), (guint64)g_rand_int_range(random, 0, 9), EFFORT_UNLIMITED);
  Verdict verdict;
  solver_solve(solver, &position, &verdict);
  if (verdict.outcome == OUTCOME_UNKNOWN)
    return FALSE;
  g_autoptr(GString) text = g_string_new(verdict.outcome == OUTCOME_LOSS ? "none" : "");
  if (verdict.outcome == OUTCOME_WIN)
    move_write(&verdict.move, text);
  g_autofree char *list = oracle_list(oracle, &heaps, TRUE);
  g_auto(GStrv) winning = g_strsplit(list, " ", -1);
  g_assert_true(g_strv_contains((const char *const *)winning, text->str));
  return solver_effort(solver)->status != EFFORT_RUNNING;
}

static void test_against_oracle(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1939);
  int n_found = 0;
  for (int i = 0; i < 40; i++) {
    g_autofree char *name = i == 0 ? g_strdup("grundy") : oracle_random_rules(random);
    g_autoptr(Oracle) oracle = oracle_new(name, FALSE);
    for (int trial = 0; trial < 100; trial++)
      n_found += check_without_values(name, oracle, random);
  }
  g_assert_cmpint(n_found, >, 300);
}

static void test_grading(void) {
  g_autoptr(Solver) solver = limited_solver("grundy", FALSE);
  g_auto(History) history;
  history_init(&history);
  g_assert_true(history_parse(&history, solver_rules(solver),
                              "1000000000/1000000000/5 moves c0c2 c0c1", NULL));
  g_auto(Grader) grader = {0};
  g_assert_true(grader_run(&grader, &history, GRADE_NODES));
  g_assert_cmpint(grader_grade(&grader, 0), ==, GRADE_MISTAKE);
  g_assert_cmpint(grader_grade(&grader, 1), ==, GRADE_KEPT_WIN);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pairs/huge-equal-heaps-cancel", test_huge_pairs);
  g_test_add_func("/pairs/halving-and-mirroring-prove-a-win", test_moves_that_pair);
  g_test_add_func("/pairs/a-guess-leaves-pairs-alone", test_guess);
  g_test_add_func("/pairs/they-cancel-in-nim-sums-and-explanations", test_other_questions);
  g_test_add_func("/pairs/multipv-lists-the-known-wins-beside-them", test_multipv);
  g_test_add_func("/pairs/they-cancel-in-grading", test_grading);
  g_test_add_func("/pairs/they-do-not-cancel-in-misere-play", test_misere);
  g_test_add_func("/pairs/many-heaps-cancel-within-the-effort", test_many_heaps);
  g_test_add_func("/pairs/cancelling-agrees-with-brute-force", test_against_oracle);
  return g_test_run();
}
