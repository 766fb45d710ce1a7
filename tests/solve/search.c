/* Tests the general search, on games that have a theory of their own to compare it with. */
#include "game/notation.h"
#include "solve/method.h"
#include "support/game.h"

/* A solver that leaves the game's theory unused. */
static Solver *searcher_for(const char *name, gboolean misere) {
  Solver *solver = solver_for(name, misere);
  solver->method = &method_search;
  return solver;
}

static void draw_position(const Rules *rules, guint64 largest, Random *random, Position *position) {
  gsize n_heaps = rules_required_heaps(rules) > 0 ? rules_required_heaps(rules) : 3;
  position_reset(position);
  for (gsize i = 0; i < n_heaps; i++)
    position_add_heap(position, random_between(random, 0, largest));
  g_assert_true(rules_prepare_start(rules, position, NULL));
}

static void check_verdict(Solver *theory, const Position *position, const Verdict *verdict) {
  const Rules *rules = solver_rules(theory);
  if (verdict->outcome != OUTCOME_UNKNOWN)
    g_assert_cmpint(verdict->outcome, ==, solver_outcome(theory, position));
  if (rules_is_over(rules, position))
    return;
  g_assert_true(rules_check_move(rules, position, &verdict->move, NULL));
  g_auto(Position) after = {0};
  position_copy(&after, position);
  rules_play(rules, &after, &verdict->move);
  if (verdict->outcome == OUTCOME_WIN)
    g_assert_cmpint(solver_outcome(theory, &after), ==, OUTCOME_LOSS);
}

/* Each position is searched with a growing budget, so most searches are cut short at first. */
static void check_game(const char *name, gboolean misere) {
  g_autoptr(Solver) theory = solver_for(name, misere);
  g_autoptr(Solver) search = searcher_for(name, misere);
  g_autoptr(GString) expected = g_string_new(NULL);
  g_autoptr(GString) found = g_string_new(NULL);
  g_auto(Position) position = {0};
  Random random = {17};
  int n_interrupted = 0;
  for (int trial = 0; trial < 100; trial++) {
    draw_position(solver_rules(theory), 12, &random, &position);
    Verdict verdict = {0};
    for (guint64 nodes = 0; verdict.outcome == OUTCOME_UNKNOWN; nodes += 1 + nodes / 2) {
      effort_begin(solver_effort(search), nodes, EFFORT_UNLIMITED);
      solver_solve(search, &position, &verdict);
      check_verdict(theory, &position, &verdict);
      n_interrupted += nodes > 0 && verdict.outcome == OUTCOME_UNKNOWN;
    }
    effort_begin(solver_effort(search), EFFORT_UNLIMITED, EFFORT_UNLIMITED);
    g_assert_true(solver_write_winning_moves(theory, &position, text_clear(expected)));
    g_assert_true(solver_write_winning_moves(search, &position, text_clear(found)));
    g_assert_cmpstr(found->str, ==, expected->str);
  }
  g_assert_cmpint(n_interrupted, >, 0);
}

static void test_agrees_with_theory(void) {
  const char *const names[] = {"nim", "kayles", "grundy", "moore:2", "wythoff", "fibonacci"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    check_game(names[i], FALSE);
    check_game(names[i], TRUE);
  }
}

static void test_long_line(void) {
  g_autoptr(Solver) search = searcher_for("subtract:1", FALSE);
  Position position = {.heaps = (guint64[]){100001}, .n_heaps = 1};
  g_assert_cmpint(solver_outcome(search, &position), ==, OUTCOME_WIN);
}

static void test_keeps_its_work(void) {
  g_autoptr(Solver) search = searcher_for("nim", FALSE);
  Position position = {.heaps = (guint64[]){9, 12, 14}, .n_heaps = 3};
  Verdict verdict;
  solver_solve(search, &position, &verdict);
  g_assert_cmpuint(effort_nodes(solver_effort(search)), >, 1000);
  effort_begin(solver_effort(search), 100, EFFORT_UNLIMITED);
  solver_solve(search, &position, &verdict);
  g_assert_cmpint(verdict.outcome, ==, OUTCOME_WIN);
}

/* With no limit on time or nodes, only the limit on memory can end these searches. */
static void check_gives_up(const char *name, gsize n_heaps, guint64 size) {
  g_autoptr(Solver) search = searcher_for(name, FALSE);
  Effort *effort = solver_effort(search);
  effort->memory_limit = 1 << 20;
  g_auto(Position) position = {0};
  for (gsize i = 0; i < n_heaps; i++)
    position_add_heap(&position, size);
  Verdict verdict;
  solver_solve(search, &position, &verdict);
  g_assert_cmpint(verdict.outcome, ==, OUTCOME_UNKNOWN);
  g_assert_true(rules_check_move(solver_rules(search), &position, &verdict.move, NULL));
  g_assert_false(solver_each_winning_move(search, &position, move_keep_first, &verdict.move));
  g_assert_cmpuint(effort->memory_used, <=, effort->memory_limit);
}

static void test_gives_up(void) {
  check_gives_up("nim", 3, G_MAXUINT64);
  check_gives_up("subtract:1", 1, G_MAXUINT64);
  check_gives_up("nim", POSITION_MAX_HEAPS, 5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/search/agrees-with-theory-however-often-interrupted", test_agrees_with_theory);
  g_test_add_func("/search/follows-a-line-of-100000-plies", test_long_line);
  g_test_add_func("/search/keeps-its-work-between-questions", test_keeps_its_work);
  g_test_add_func("/search/says-unknown-of-what-does-not-fit", test_gives_up);
  return g_test_run();
}
