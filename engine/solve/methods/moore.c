/* Moore's Nim (1910): lost when each binary column sums to a multiple of K + 1. In misère play a
 * position of ones alone is lost when their count is 1 more than a multiple. */
#include "solve/method.h"
#include "solve/methods/moore-list.h"

typedef struct {
  guint modulus;
  gsize columns[64];
  gsize n_large; /* heaps above 1 */
} Sums;

static Sums add_up(const Rules *rules, const Position *position) {
  Sums sums = {.modulus = rules->max_heaps_per_move + 1};
  for (gsize i = 0; i < position->n_heaps; i++) {
    sums.n_large += position->heaps[i] > 1;
    for (guint64 bits = position->heaps[i]; bits != 0; bits &= bits - 1)
      sums.columns[__builtin_ctzll(bits)]++;
  }
  return sums;
}

static void set_move(Move *move, const Position *position, const guint64 *left) {
  *move = (Move){0};
  for (gsize i = 0; i < position->n_heaps; i++)
    if (left[i] < position->heaps[i])
      move->takes[move->n_takes++] = (Take){i, position->heaps[i] - left[i]};
}

/* Mends the columns from the top. A heap once lowered is free in every column below. */
static guint mend(Sums sums, gboolean ending, Position *after) {
  gsize lowered[MOVE_MAX_TAKES] = {0};
  guint n_lowered = 0;
  for (int column = 63; column >= 0; column--) {
    guint64 bit = 1ULL << column;
    gsize excess =
        (sums.columns[column] + (ending && column == 0 ? sums.modulus - 1 : 0)) % sums.modulus;
    if (excess > 0 && excess + n_lowered >= sums.modulus) {
      for (guint i = 0; i < sums.modulus - excess; i++)
        after->heaps[lowered[i]] |= bit;
      continue;
    }
    /* Those lowered before hold no bit of this column. */
    for (gsize heap = 0; excess > 0; heap++) {
      if (!(after->heaps[heap] & bit))
        continue;
      for (int below = 0; below < column; below++)
        sums.columns[below] -= after->heaps[heap] >> below & 1;
      after->heaps[heap] &= ~(bit | (bit - 1));
      lowered[n_lowered++] = heap;
      excess--;
    }
  }
  return n_lowered;
}

static void solve(Solver *solver, const Position *position, Verdict *verdict) {
  Sums sums = add_up(&solver->rules, position);
  g_auto(Position) after = {0};
  position_copy(&after, position);
  /* With at most K heaps above 1, mending leaves none, and so reaches the ending. */
  gboolean won = mend(sums, solver->rules.misere && sums.n_large < sums.modulus, &after) > 0;
  verdict->outcome = won ? OUTCOME_WIN : OUTCOME_LOSS;
  if (won)
    set_move(&verdict->move, position, after.heaps);
  else
    method_delaying_move(solver, position, &verdict->move);
}

static gboolean each_winning(Solver *solver, const Position *position, MoveVisitor visit,
                             gpointer data) {
  Verdict verdict;
  solve(solver, position, &verdict);
  return verdict.outcome == OUTCOME_LOSS ||
         moore_list_winning(&solver->rules, position, &solver->effort, visit, data);
}

static void explain(Solver *solver, const Position *position, const Verdict *verdict,
                    GString *out) {
  Sums sums = add_up(&solver->rules, position);
  text_append(out, "With the heaps in binary, the ones in each column number:");
  gboolean begun = FALSE;
  for (int column = 63; column >= 0; column--)
    if ((begun |= sums.columns[column] > 0))
      g_string_append_printf(out, " %zu", sums.columns[column]);
  if (solver->rules.misere && sums.n_large < sums.modulus)
    g_string_append_printf(out,
                           ".\nIn the misere ending, whoever leaves only ones, and 1 more of "
                           "them than a multiple of %u, wins.\n",
                           sums.modulus);
  else
    g_string_append_printf(out, ".\nWhoever makes every count a multiple of %u wins, and %s.\n",
                           sums.modulus,
                           verdict->outcome == OUTCOME_WIN ? "a move can" : "they all are already");
}

const Method method_moore = {
    .family = &family_moore,
    .solve = solve,
    .each_winning = each_winning,
    .explain = explain,
};
