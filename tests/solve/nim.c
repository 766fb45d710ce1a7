/* Tests Nim. Small positions are compared with an exhaustive search that knows the rules and no
 * theory. On 64-bit heaps the solver must be consistent with itself. */
#include "analysis/multipv.h"
#include "game/notation.h"

#define N_HEAPS 5
#define N_CODES (1 << (3 * N_HEAPS))
#define MAX_CAP 5
/* More than the length of any game here, and more than any take. */
#define WIN_BONUS 100

/* The results of the search. The "code" of a position is a number with one octal digit for each
 * heap. Every move lowers the code, so the positions can be solved in the order of their codes. */
typedef struct {
  int cap; /* the most that a move may take, or 0 for no limit */
  gboolean misere;
  gboolean won[N_CODES]; /* by the side to move */
  int plies[N_CODES];    /* the length of best play */
} Search;

static int size_of(int code, int heap) {
  return (code >> (3 * heap)) & 7;
}

static int max_take(const Search *search, int code, int heap) {
  return MIN(size_of(code, heap), search->cap > 0 ? search->cap : 7);
}

static int code_after(int code, int heap, int take) {
  return code - (take << (3 * heap));
}

/* How good it is to move to `next`. Any win is above any loss, a faster win is above a slower one,
 * and a slower loss is above a faster one. */
static int merit(const Search *search, int next) {
  return search->won[next] ? search->plies[next] - WIN_BONUS : WIN_BONUS - search->plies[next];
}

static void search_all(Search *search) {
  search->won[0] = search->misere;
  for (int code = 1; code < N_CODES; code++) {
    int best = -1;
    for (int heap = 0; heap < N_HEAPS; heap++)
      for (int take = 1; take <= max_take(search, code, heap); take++)
        if (best < 0 || merit(search, code_after(code, heap, take)) > merit(search, best))
          best = code_after(code, heap, take);
    search->won[code] = !search->won[best];
    search->plies[code] = search->plies[best] + 1;
  }
}

/* Under a cap, lengths are known only in endings. */
static gboolean has_length(const Search *search, int code) {
  int n_objects = 0;
  for (int heap = 0; heap < N_HEAPS; heap++)
    n_objects += size_of(code, heap);
  return search->cap == 0 || n_objects <= 24;
}

/* Writes the list of winning moves, and the first move of best play. */
static void expect_moves(const Search *search, int code, GString *winning, GString *choice) {
  int best = G_MININT;
  g_string_assign(choice, "(none)");
  for (int heap = 0; heap < N_HEAPS; heap++) {
    for (int take = 1; take <= max_take(search, code, heap); take++) {
      int next = code_after(code, heap, take);
      if (!search->won[next])
        g_string_append_printf(winning, "%s%c%d", winning->len > 0 ? " " : "", 'a' + heap, take);
      int rank = merit(search, next);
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
  choice_make(solver, position, LENGTHS_OF_ENDINGS, &verdict);
  g_assert_cmpint(verdict.outcome, ==, search->won[code] ? OUTCOME_WIN : OUTCOME_LOSS);
  g_assert_cmpint(verdict.has_plies, ==, has_length(search, code));
  if (verdict.has_plies)
    g_assert_cmpuint(verdict.plies.low, ==, search->plies[code]);

  g_autoptr(GString) text = g_string_new(NULL);
  move_write(&verdict.move, text);
  if (verdict.has_plies)
    g_assert_cmpstr(text->str, ==, choice->str);
  g_assert_true(solver_write_winning_moves(solver, position, g_string_truncate(text, 0)));
  g_assert_cmpstr(text->str, ==, winning->str);
}

/* MultiPV must list every move with its true outcome and length, best first. */
static void check_multipv(const Search *search, int code, Solver *solver,
                          const Position *position) {
  g_autoptr(GArray) only = g_array_new(FALSE, FALSE, sizeof(Move));
  g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Verdict));
  multipv_search(solver, position, 1000, only, LENGTHS_OF_ENDINGS, lines);
  int n_moves = 0, previous = G_MAXINT;
  for (int heap = 0; heap < N_HEAPS; heap++)
    n_moves += max_take(search, code, heap);
  g_assert_cmpuint(lines->len, ==, n_moves);
  for (guint i = 0; i < lines->len; i++) {
    const Verdict *line = &g_array_index(lines, Verdict, i);
    int next = code_after(code, (int)line->move.takes[0].heap, (int)line->move.takes[0].amount);
    g_assert_cmpint(line->outcome, ==, search->won[next] ? OUTCOME_LOSS : OUTCOME_WIN);
    if (has_length(search, code))
      g_assert_cmpuint(line->plies.low, ==, search->plies[next] + 1);
    int rank = has_length(search, code) ? merit(search, next) : !search->won[next];
    g_assert_cmpint(rank, <=, previous);
    previous = rank;
  }
}

/* `data` is twice the cap, plus 1 for misère play. */
static void test_small_positions(gconstpointer data) {
  g_autofree Search *search = g_new0(Search, 1);
  search->cap = GPOINTER_TO_INT(data) / 2;
  search->misere = GPOINTER_TO_INT(data) % 2;
  search_all(search);
  g_autoptr(Solver) solver = solver_for(search->cap, search->misere);
  g_auto(Position) position = {0};
  for (int n_heaps = 1; n_heaps <= N_HEAPS; n_heaps++) {
    for (int code = 0; code < (1 << (3 * n_heaps)); code++) {
      position_reset(&position);
      for (int heap = 0; heap < n_heaps; heap++)
        position_add_heap(&position, size_of(code, heap));
      check_position(search, code, solver, &position);
      if (n_heaps == 4 && code > 0)
        check_multipv(search, code, solver, &position);
    }
  }
}

/* Plays a few plies. The chosen move must reverse the outcome and shorten the game by one ply. From
 * a loss, a random move must also give the opponent a win, and one that takes no longer. */
static void check_large_position(Solver *solver, Position *position, Random *random) {
  const Rules *rules = solver_rules(solver);
  g_auto(Position) other = {0};
  for (int ply = 0; ply < 6 && !rules_is_over(rules, position); ply++) {
    Verdict verdict, reply;
    choice_make(solver, position, LENGTHS_OF_ENDINGS, &verdict);
    Move move;
    rules_random_move(rules, position, random, &move);
    position_copy(&other, position);
    rules_play(rules, &other, &move);
    choice_make(solver, &other, LENGTHS_OF_ENDINGS, &reply);
    if (verdict.outcome == OUTCOME_LOSS) {
      g_assert_cmpint(reply.outcome, ==, OUTCOME_WIN);
      g_assert_true(!verdict.has_plies || uint128_compare(reply.plies, verdict.plies) < 0);
    }
    g_assert_true(rules_check_move(rules, position, &verdict.move, NULL));
    rules_play(rules, position, &verdict.move);
    choice_make(solver, position, LENGTHS_OF_ENDINGS, &reply);
    g_assert_cmpint(reply.outcome, ==, -verdict.outcome);
    if (verdict.has_plies)
      g_assert_cmpint(uint128_compare(uint128_add(reply.plies, 1), verdict.plies), ==, 0);
  }
}

static void test_large_heaps(void) {
  Random random = {1901};
  g_auto(Position) position = {0};
  for (int trial = 0; trial < 20000; trial++) {
    gboolean misere = trial % 2, has_cap = trial % 4 >= 2;
    guint64 cap = has_cap ? random_between(&random, 1, MAX_TAKE_LIMIT >> (trial % 31)) : 0;
    g_autoptr(Solver) solver = solver_for(cap, misere);
    position_reset(&position);
    for (guint64 n = random_between(&random, 1, 9); n > 0; n--) {
      /* One size in three is at the very top of the range; the others have any number of bits. */
      guint64 size = random_next(&random);
      position_add_heap(&position, size % 3 == 0 ? G_MAXUINT64 - size % 4 : size >> (size % 64));
    }
    check_large_position(solver, &position, &random);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (int variant = 0; variant < 2 * (MAX_CAP + 1); variant++) {
    g_autofree char *name = g_strdup_printf("/nim/agrees-with-search/%s/cap-%d",
                                            variant % 2 ? "misere" : "normal", variant / 2);
    g_test_add_data_func(name, GINT_TO_POINTER(variant), test_small_positions);
  }
  g_test_add_func("/nim/is-consistent-on-64-bit-heaps", test_large_heaps);
  return g_test_run();
}
