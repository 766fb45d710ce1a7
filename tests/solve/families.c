/* Every family beyond Nim against brute force, and on 64-bit heaps against itself. */
#include "game/notation.h"
#include "solve/solver.h"
#include "support/oracle.h"

static Solver *solver_for(const char *name, gboolean misere) {
  Rules rules;
  rules_init(&rules);
  rules.misere = misere;
  g_assert_true(rules_set_name(&rules, word_of(name), NULL));
  return solver_new(&rules);
}

static gboolean lists(const char *list, const char *move) {
  g_auto(GStrv) moves = g_strsplit(list, " ", -1);
  return g_strv_contains((const char *const *)moves, move);
}

/* A move is accepted exactly if it is listed, apart from naming the larger part of a split. */
static void check_legality(const Rules *rules, const Position *position, const char *legal,
                           Random *random) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < 6; i++) {
    Move move;
    gsize heap = random_between(random, 0, position->n_heaps - 1);
    guint64 size = position->heaps[heap],
            take = random_between(random, 0, i % 2 ? size : MIN(size, 3));
    move_set(&move, heap, take);
    if (i % 3 == 0)
      move.split = random_between(random, 0, (size - take) / 2);
    else if (i % 3 == 1 && heap + 1 < position->n_heaps)
      move.takes[move.n_takes++] = (Take){heap + 1, random_between(random, 1, 3)};
    if (i == 5 && !rules_is_over(rules, position))
      rules_random_move(rules, position, random, &move);
    move_write(&move, text_clear(text));
    g_assert_cmpint(rules_check_move(rules, position, &move, NULL), ==, lists(legal, text->str));
    g_assert_true(i < 5 || rules_is_over(rules, position) || lists(legal, text->str));
  }
}

static void check(Solver *solver, Oracle *oracle, const Heaps *heaps, Random *random) {
  const Rules *rules = solver_rules(solver);
  g_auto(Position) position = {.has_limit = rules_required_heaps(rules) == 1,
                               .limit = heaps->limit};
  for (int i = 0; i < heaps->count; i++)
    position_add_heap(&position, heaps->sizes[i]);
  g_assert_true(rules_prepare_start(rules, &position, NULL));
  g_autofree char *legal = oracle_list(oracle, heaps, FALSE);
  g_autofree char *winning = oracle_list(oracle, heaps, TRUE);

  g_autoptr(GString) text = g_string_new(NULL);
  MoveList list = {.out = text};
  rules_each_move(rules, &position, move_list_add, &list);
  move_list_finish(&list, "none");
  g_assert_cmpstr(text->str, ==, legal);
  check_legality(rules, &position, legal, random);

  Verdict verdict;
  solver_solve(solver, &position, &verdict);
  g_assert_cmpint(verdict.outcome, ==, oracle_wins(oracle, heaps) ? OUTCOME_WIN : OUTCOME_LOSS);
  move_write(&verdict.move, text_clear(text));
  g_assert_true(g_str_equal(legal, "none") ||
                lists(verdict.outcome == OUTCOME_WIN ? winning : legal, text->str));
  g_assert_true(solver_write_winning(solver, &position, text_clear(text)));
  g_assert_cmpstr(text->str, ==, winning);
}

/* Large positions come first, while the solver knows least. */
static void check_all(const char *name, int n_heaps, int largest) {
  Random random = {5};
  for (int misere = 0; misere < 2; misere++) {
    g_autoptr(Solver) solver = solver_for(name, misere);
    g_autoptr(Oracle) oracle = oracle_new(name, misere);
    int digits = name[0] == 'f' ? 2 : n_heaps, count = 1;
    for (int i = 0; i < digits; i++)
      count *= largest + 1;
    while (count-- > 0) {
      Heaps heaps = {.count = n_heaps, .limit = name[0] == 'f' ? count / (largest + 1) : 0};
      for (int i = 0, rest = count; i < n_heaps; i++, rest /= largest + 1)
        heaps.sizes[i] = rest % (largest + 1);
      check(solver, oracle, &heaps, &random);
    }
  }
}

static void test_heap_games(void) {
  const char *const names[] = {"0.77",           "0.137",           "0.6", "0.007", "4.7", "grundy",
                               "subtract:1/3/4", "subtract:squares"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    check_all(names[i], 3, 10);
    check_all(names[i], 1, 34);
  }
}

static void test_random_heap_games(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1956);
  for (int i = 0; i < 60; i++) {
    g_autofree char *name = oracle_random_rules(random);
    g_test_message("%s", name);
    check_all(name, 2, 13);
  }
}

static void test_formula_games(void) {
  check_all("moore:1", 3, 5);
  check_all("moore:2", 4, 6);
  check_all("moore:3", 5, 3);
  check_all("moore:4", 3, 7);
  check_all("wythoff", 2, 45);
  check_all("fibonacci", 1, 60);
}

static void check_huge(Solver *solver, Position *position, Random *random) {
  const Rules *rules = solver_rules(solver);
  Outcome expected = solver_outcome(solver, position);
  g_assert_cmpint(expected, !=, OUTCOME_UNKNOWN);
  for (int ply = 0; ply < 8 && !rules_is_over(rules, position); ply++, expected = -expected) {
    Verdict verdict;
    solver_solve(solver, position, &verdict);
    g_assert_cmpint(verdict.outcome, ==, expected);
    if (expected == OUTCOME_LOSS && ply % 4 < 2)
      rules_random_move(rules, position, random, &verdict.move);
    g_assert_true(rules_check_move(rules, position, &verdict.move, NULL));
    rules_play(rules, position, &verdict.move);
  }
}

/* The move from a win leads to a loss, and sampled moves from a loss lead back to a win. */
static void test_huge_positions(void) {
  const char *const names[] = {"kayles",  "0.123",    "0.15",    "0.4107",   "subtract:2/5/7",
                               "moore:2", "moore:16", "wythoff", "fibonacci"};
  Random random = {1910};
  g_auto(Position) position = {0};
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(names); i++) {
    g_autoptr(Solver) solver = solver_for(names[i / 2], i % 2);
    gsize fixed = rules_required_heaps(solver_rules(solver));
    for (int trial = 0; trial < 500; trial++) {
      position_reset(&position);
      for (gsize n = fixed > 0 ? fixed : random_between(&random, 1, 30); n > 0; n--) {
        guint64 size = random_next(&random);
        position_add_heap(&position, size % 5 == 0 ? G_MAXUINT64 - size % 7 : size >> size % 64);
      }
      g_assert_true(rules_prepare_start(solver_rules(solver), &position, NULL));
      check_huge(solver, &position, &random);
    }
  }
}

/* However often it is cut short, it says unknown or the truth, and gets there in the end. */
static void test_interrupted(void) {
  const char *const names[] = {"0.6", "grundy", "0.77", "0.07", "4.7"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(Solver) solver = solver_for(names[i], TRUE);
    g_autoptr(Oracle) oracle = oracle_new(names[i], TRUE);
    for (int size = 26; size > 0; size--) {
      Heaps heaps = {2, {size, 7}, 0};
      Position position = {.heaps = (guint64[]){size, 7}, .n_heaps = 2};
      Verdict verdict = {0};
      for (guint64 nodes = 0; verdict.outcome == OUTCOME_UNKNOWN; nodes += 97) {
        effort_begin(solver_effort(solver), nodes, EFFORT_UNLIMITED);
        solver_solve(solver, &position, &verdict);
        g_assert_true(rules_check_move(solver_rules(solver), &position, &verdict.move, NULL));
      }
      g_assert_cmpint(verdict.outcome == OUTCOME_WIN, ==, oracle_wins(oracle, &heaps));
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/families/named-heap-games-agree-with-brute-force", test_heap_games);
  g_test_add_func("/families/random-heap-games-agree-with-brute-force", test_random_heap_games);
  g_test_add_func("/families/moore-wythoff-and-fibonacci-agree-with-brute-force",
                  test_formula_games);
  g_test_add_func("/families/play-is-consistent-on-64-bit-heaps", test_huge_positions);
  g_test_add_func("/families/an-interrupted-search-is-never-wrong", test_interrupted);
  return g_test_run();
}
