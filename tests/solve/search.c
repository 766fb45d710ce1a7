/* Tests the search, on games that have a theory of their own to compare it with. */
#include "solve/sum/parts.h"
#include "support/game.h"

static void know_nothing(G_GNUC_UNUSED guint game, G_GNUC_UNUSED const Position *component,
                         G_GNUC_UNUSED ComponentFacts *facts, G_GNUC_UNUSED gpointer guide) {}

/* Asks the search, with the game's theory left unused. */
static void search_solve(Solver *solver, const Position *position, Verdict *verdict) {
  g_auto(Parts) parts;
  parts_split(&parts, solver, position);
  Guide guide;
  Search *search = guide_init(&guide, solver, parts.parts, parts.n_parts, solver->rules.misere);
  guide.problem.look_up = know_nothing;
  guide.problem.parts[0].has_formula = FALSE;
  verdict_reset(verdict);
  verdict->outcome = search_outcome(search, &guide.problem, &(guint){0},
                                    parts.n_parts > 0 ? &verdict->move : NULL);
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
  if (verdict->outcome != OUTCOME_WIN || rules_is_over(rules, position))
    return;
  g_assert_true(rules_check_move(rules, position, &verdict->move, NULL));
  g_auto(Position) after = {0};
  position_copy(&after, position);
  rules_play(rules, &after, &verdict->move);
  g_assert_cmpint(solver_outcome(theory, &after), ==, OUTCOME_LOSS);
}

/* Each position is searched with a growing budget, so most searches are cut short at first. */
static void check_game(const char *name, gboolean misere) {
  g_autoptr(Solver) theory = solver_for(name, misere);
  g_autoptr(Solver) search = solver_for(name, misere);
  g_auto(Position) position = {0};
  Random random = {17};
  int n_interrupted = 0;
  for (int trial = 0; trial < 100; trial++) {
    draw_position(solver_rules(theory), 12, &random, &position);
    Verdict verdict = {0};
    for (guint64 nodes = 0; verdict.outcome == OUTCOME_UNKNOWN; nodes += 1 + nodes / 2) {
      effort_begin(solver_effort(search), nodes, EFFORT_UNLIMITED);
      search_solve(search, &position, &verdict);
      check_verdict(theory, &position, &verdict);
      n_interrupted += nodes > 0 && verdict.outcome == OUTCOME_UNKNOWN;
    }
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
  g_autoptr(Solver) search = solver_for("subtract:1", FALSE);
  Position position = {.heaps = (guint64[]){100001}, .n_heaps = 1};
  Verdict verdict;
  search_solve(search, &position, &verdict);
  g_assert_cmpint(verdict.outcome, ==, OUTCOME_WIN);
}

static void test_keeps_its_work(void) {
  g_autoptr(Solver) search = solver_for("nim", FALSE);
  Position position = {.heaps = (guint64[]){9, 12, 14}, .n_heaps = 3};
  Verdict verdict;
  search_solve(search, &position, &verdict);
  g_assert_cmpuint(effort_nodes(solver_effort(search)), >, 1000);
  effort_begin(solver_effort(search), 100, EFFORT_UNLIMITED);
  search_solve(search, &position, &verdict);
  g_assert_cmpint(verdict.outcome, ==, OUTCOME_WIN);
}

/* With no limit on time or nodes, only the limit on memory can end these searches. */
static void check_gives_up(const char *name, gsize n_heaps, guint64 size) {
  g_autoptr(Solver) search = solver_for(name, FALSE);
  Effort *effort = solver_effort(search);
  effort->memory.limit = 1 << 20;
  g_auto(Position) position = {0};
  for (gsize i = 0; i < n_heaps; i++)
    position_add_heap(&position, size);
  Verdict verdict;
  search_solve(search, &position, &verdict);
  g_assert_cmpint(verdict.outcome, ==, OUTCOME_UNKNOWN);
  g_assert_cmpuint(effort->memory.used, <=, effort->memory.limit);
}

static void test_gives_up(void) {
  check_gives_up("nim", 3, G_MAXUINT64);
  check_gives_up("subtract:1", 1, G_MAXUINT64);
  check_gives_up("greedy", POSITION_MAX_HEAPS, 5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/search/agrees-with-theory-however-often-interrupted", test_agrees_with_theory);
  g_test_add_func("/search/follows-a-line-of-100000-plies", test_long_line);
  g_test_add_func("/search/keeps-its-work-between-questions", test_keeps_its_work);
  g_test_add_func("/search/says-unknown-of-what-does-not-fit", test_gives_up);
  return g_test_run();
}
