/* Nim against a search that knows the rules and no theory. */
#include "game/notation.h"
#include "solve/multipv.h"

#define MOST_HEAPS 5
#define N_CODES (1 << 3 * MOST_HEAPS)

/* The oracle. A position is a number with an octal digit for each heap, so every move lowers it. */
typedef struct {
  int cap;
  gboolean misere;
  gboolean won[N_CODES];
  int plies[N_CODES];
} Search;

static int size_of(int code, int heap) {
  return code >> 3 * heap & 7;
}

static int most_take(const Search *search, int code, int heap) {
  return MIN(size_of(code, heap), search->cap > 0 ? search->cap : 7);
}

static int after(int code, int heap, int take) {
  return code - (take << 3 * heap);
}

/* What the position is worth after a move to `next`: wins before losses, then the better length. */
static int merit(const Search *search, int next) {
  return search->won[next] ? search->plies[next] - 100 : 100 - search->plies[next];
}

static void search_all(Search *search) {
  search->won[0] = search->misere;
  for (int code = 1; code < N_CODES; code++) {
    int best = -1;
    for (int heap = 0; heap < MOST_HEAPS; heap++)
      for (int take = 1; take <= most_take(search, code, heap); take++)
        if (best < 0 || merit(search, after(code, heap, take)) > merit(search, best))
          best = after(code, heap, take);
    search->won[code] = !search->won[best];
    search->plies[code] = search->plies[best] + 1;
  }
}

/* The choice that the protocol promises, the first in order among equals. */
static void expect_moves(const Search *search, int code, GString *winning, GString *choice) {
  int best = G_MININT;
  g_string_assign(choice, "(none)");
  for (int heap = 0; heap < MOST_HEAPS; heap++) {
    for (int take = 1; take <= most_take(search, code, heap); take++) {
      int next = after(code, heap, take);
      if (!search->won[next])
        g_string_append_printf(winning, "%s%c%d", winning->len > 0 ? " " : "", 'a' + heap, take);
      int rank = search->cap == 0     ? merit(search, next)
                 : !search->won[next] ? 100 + take
                                      : size_of(code, heap);
      if (rank > best)
        g_string_printf(choice, "%c%d", 'a' + heap, take);
      best = MAX(best, rank);
    }
  }
  if (winning->len == 0)
    g_string_assign(winning, "none");
}

static Solver *solver_for(guint64 cap, gboolean misere) {
  Rules rules;
  rules_init(&rules);
  rules.max_take = cap;
  rules.misere = misere;
  return solver_new(&rules);
}

static void check_position(const Search *search, int code, Solver *solver,
                           const Position *position) {
  g_autoptr(GString) winning = g_string_new(NULL), choice = g_string_new(NULL);
  expect_moves(search, code, winning, choice);
  Verdict verdict;
  solver_solve(solver, position, &verdict);
  g_assert_cmpint(verdict.outcome, ==, search->won[code] ? OUTCOME_WIN : OUTCOME_LOSS);
  g_assert_cmpint(verdict.has_plies, ==, search->cap == 0 || code == 0);
  if (verdict.has_plies)
    g_assert_cmpuint(verdict.plies.low, ==, search->plies[code]);

  g_autoptr(GString) text = g_string_new(NULL);
  move_write(&verdict.move, text);
  g_assert_cmpstr(text->str, ==, choice->str);
  g_assert_true(solver_write_winning(solver, position, g_string_truncate(text, 0)));
  g_assert_cmpstr(text->str, ==, winning->str);
}

static void check_lines(const Search *search, int code, Solver *solver, const Position *position) {
  g_autoptr(GArray) only = g_array_new(FALSE, FALSE, sizeof(Move));
  g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Verdict));
  multipv_search(solver, position, 1000, only, lines);
  int n_moves = 0, previous = G_MAXINT;
  for (int heap = 0; heap < MOST_HEAPS; heap++)
    n_moves += most_take(search, code, heap);
  g_assert_cmpuint(lines->len, ==, n_moves);
  for (guint i = 0; i < lines->len; i++) {
    const Verdict *line = &g_array_index(lines, Verdict, i);
    int next = after(code, (int)line->move.takes[0].heap, (int)line->move.takes[0].amount);
    g_assert_cmpint(line->outcome, ==, search->won[next] ? OUTCOME_LOSS : OUTCOME_WIN);
    if (search->cap == 0)
      g_assert_cmpuint(line->plies.low, ==, search->plies[next] + 1);
    int rank = search->cap == 0 ? merit(search, next) : !search->won[next];
    g_assert_cmpint(rank, <=, previous);
    previous = rank;
  }
}

static void test_small_positions(gconstpointer data) {
  g_autofree Search *search = g_new0(Search, 1);
  search->cap = GPOINTER_TO_INT(data) / 2;
  search->misere = GPOINTER_TO_INT(data) % 2;
  search_all(search);
  g_autoptr(Solver) solver = solver_for(search->cap, search->misere);
  g_auto(Position) position = {0};
  for (int n_heaps = 1; n_heaps <= MOST_HEAPS; n_heaps++) {
    for (int code = 0; code < 1 << 3 * n_heaps; code++) {
      position_reset(&position);
      for (int heap = 0; heap < n_heaps; heap++)
        position_add_heap(&position, size_of(code, heap));
      check_position(search, code, solver, &position);
      if (n_heaps == 4 && code > 0)
        check_lines(search, code, solver, &position);
    }
  }
}

/* Perfect play is its own proof: a win has a move to a loss one ply shorter, and no move from a
 * loss reaches a loss or outlasts the one chosen. */
static void check_large_position(Solver *solver, Position *position, Random *random) {
  const Rules *rules = solver_rules(solver);
  g_auto(Position) other = {0};
  for (int ply = 0; ply < 6 && !rules_is_over(rules, position); ply++) {
    Verdict verdict, reply;
    solver_solve(solver, position, &verdict);
    Move move;
    rules_random_move(rules, position, random, &move);
    position_copy(&other, position);
    rules_play(rules, &other, &move);
    solver_solve(solver, &other, &reply);
    if (verdict.outcome == OUTCOME_LOSS) {
      g_assert_cmpint(reply.outcome, ==, OUTCOME_WIN);
      g_assert_true(!verdict.has_plies || uint128_compare(reply.plies, verdict.plies) < 0);
    }
    g_assert_true(rules_check_move(rules, position, &verdict.move, NULL));
    rules_play(rules, position, &verdict.move);
    solver_solve(solver, position, &reply);
    g_assert_cmpint(reply.outcome, ==, -verdict.outcome);
    if (verdict.has_plies)
      g_assert_cmpint(uint128_compare(uint128_add(reply.plies, 1), verdict.plies), ==, 0);
  }
}

static void test_large_heaps(void) {
  Random random = {1901};
  g_auto(Position) position = {0};
  for (int trial = 0; trial < 20000; trial++) {
    guint64 cap = trial % 4 < 2 ? 0 : random_between(&random, 1, MAX_TAKE_LIMIT >> trial % 31);
    g_autoptr(Solver) solver = solver_for(cap, trial % 2);
    position_reset(&position);
    for (guint64 n = random_between(&random, 1, 9); n > 0; n--) {
      guint64 size = random_next(&random);
      position_add_heap(&position, size % 3 == 0 ? G_MAXUINT64 - size % 4 : size >> size % 64);
    }
    check_large_position(solver, &position, &random);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (int variant = 0; variant < 12; variant++) {
    g_autofree char *name = g_strdup_printf("/nim/agrees-with-search/%s/cap-%d",
                                            variant % 2 ? "misere" : "normal", variant / 2);
    g_test_add_data_func(name, GINT_TO_POINTER(variant), test_small_positions);
  }
  g_test_add_func("/nim/is-consistent-on-64-bit-heaps", test_large_heaps);
  return g_test_run();
}
