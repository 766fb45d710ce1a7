/* Wythoff's game (1907). Every number lies in one lost pair, and every difference occurs once. In
 * Zeckendorf form the larger of a pair is the smaller with each term moved up a place. */
#include "solve/method.h"
#include "solve/methods/zeckendorf.h"

/* For a number past 64 bits: no move reaches it. */
#define OUT_OF_REACH G_MAXUINT64

static guint64 move_up(guint64 number) {
  Term terms[ZECKENDORF_MOST_TERMS];
  for (guint i = zeckendorf_terms(number, terms); i-- > 0;)
    if (!g_uint64_checked_add(&number, number, terms[i].before))
      return OUT_OF_REACH;
  return number;
}

/* Misère play has the pairs 0/1 and 2/2 in place of 0/0 and 1/2. */
static guint64 partner_of(const Rules *rules, guint64 size) {
  if (rules->misere && size <= 2)
    return size == 2 ? 2 : 1 - size;
  Term terms[ZECKENDORF_MOST_TERMS];
  guint count = zeckendorf_terms(size, terms);
  if (count == 0 || terms[0].place % 2 == 0)
    return move_up(size);
  guint64 smaller = 0;
  for (guint i = 0; i < count; i++)
    smaller += terms[i].before;
  return smaller;
}

/* The smaller heap of the lost pair with this difference. */
static guint64 pair_with(const Rules *rules, guint64 difference) {
  if (rules->misere && difference <= 1)
    return difference == 0 ? 2 : 0;
  return difference == 0 ? 0 : MIN(move_up(difference - 1), OUT_OF_REACH - 1) + 1;
}

static int by_move(const void *a, const void *b) {
  return move_compare(a, b);
}

static gboolean each_winning(Solver *solver, const Position *position, MoveVisitor visit,
                             gpointer data) {
  const guint64 *heaps = position->heaps;
  Move moves[3];
  gsize count = 0;
  for (gsize heap = 0; heap < 2; heap++) {
    guint64 goal = partner_of(&solver->rules, heaps[1 - heap]);
    if (goal < heaps[heap])
      move_set(&moves[count++], heap, heaps[heap] - goal);
  }
  guint64 smaller = MIN(heaps[0], heaps[1]);
  guint64 goal = pair_with(&solver->rules, MAX(heaps[0], heaps[1]) - smaller);
  if (goal < smaller)
    moves[count++] = (Move){.n_takes = 2, .takes = {{0, smaller - goal}, {1, smaller - goal}}};
  qsort(moves, count, sizeof *moves, by_move);
  for (gsize i = 0; i < count && visit(&moves[i], data); i++) {
  }
  return TRUE;
}

static void explain(Solver *solver, const Position *position, const Verdict *verdict,
                    GString *out) {
  g_string_append_printf(
      out,
      "The lost pairs are %s, and then 3/5, 4/7, 6/10, ...: n times the golden ratio, "
      "rounded down, with a heap n larger.\n",
      solver->rules.misere ? "0/1, 2/2" : "0/0, 1/2");
  guint64 left[2] = {position->heaps[0], position->heaps[1]};
  for (guint i = 0; i < verdict->move.n_takes; i++)
    left[verdict->move.takes[i].heap] -= verdict->move.takes[i].amount;
  if (verdict->outcome == OUTCOME_LOSS)
    text_append(out, "This is one of them, and no move reaches another.\n");
  else
    g_string_append_printf(out,
                           "This is not one, and a move reaches %" G_GUINT64_FORMAT
                           "/%" G_GUINT64_FORMAT ", which is.\n",
                           left[0], left[1]);
}

const Method method_wythoff = {
    .family = &family_wythoff,
    .solve = method_solve_by_listing,
    .each_winning = each_winning,
    .explain = explain,
};
