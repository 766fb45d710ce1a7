/* Wythoff's game (1907), in which a move takes from one of two heaps, or equally from both.
 *
 * The lost pairs are 0/0, 1/2, 3/5, 4/7, 6/10, ... Every number lies in exactly one of them, and
 * every difference occurs exactly once, so there are at most three winning moves. In Zeckendorf
 * form, the larger heap of a pair is the smaller with each term replaced by the next Fibonacci
 * number: 4 = 3 + 1 goes with 7 = 5 + 2.
 *
 * Misère play has the pairs 0/1 and 2/2 in place of 0/0 and 1/2, and is otherwise the same. */
#include "solve/methods/sieved.h"
#include "solve/methods/zeckendorf.h"

/* Stands for a size that does not fit in 64 bits. No heap is larger, so no move reaches it. */
#define OUT_OF_REACH G_MAXUINT64

/* Replaces each Zeckendorf term of the number by the next Fibonacci number. */
static guint64 shift_terms_up(guint64 number) {
  Term terms[ZECKENDORF_MAX_TERMS];
  guint count = zeckendorf_terms(number, terms);
  for (guint i = 0; i < count; i++)
    if (!g_uint64_checked_add(&number, number, terms[i].previous))
      return OUT_OF_REACH;
  return number;
}

/* The other heap of the lost pair that has a heap of this size. */
static guint64 partner_of(const Rules *rules, guint64 size) {
  if (rules->misere && size <= 2)
    return size == 2 ? 2 : 1 - size;
  Term terms[ZECKENDORF_MAX_TERMS];
  guint count = zeckendorf_terms(size, terms);
  /* A number is the smaller of its pair if its least term is one of 1, 3, 8, 21, ... */
  if (count == 0 || terms[0].index % 2 == 0)
    return shift_terms_up(size);
  guint64 smaller = 0;
  for (guint i = 0; i < count; i++)
    smaller += terms[i].previous;
  return smaller;
}

/* The smaller heap of the lost pair whose heaps differ by this much. That is the difference times
 * the golden ratio, rounded down, which equals shift_terms_up(difference - 1) + 1. */
static guint64 smaller_heap_for(const Rules *rules, guint64 difference) {
  if (rules->misere && difference <= 1)
    return difference == 0 ? 2 : 0;
  if (difference == 0)
    return 0;
  guint64 shifted = shift_terms_up(difference - 1);
  return shifted == OUT_OF_REACH ? OUT_OF_REACH : shifted + 1;
}

static int compare_moves(const void *a, const void *b) {
  return move_compare(a, b);
}

static gboolean each_winning_move(Theory *theory, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  const guint64 *heaps = position->heaps;
  Move moves[3];
  gsize count = 0;
  /* Lower one heap to the partner of the other. */
  for (gsize heap = 0; heap < 2; heap++) {
    guint64 goal = partner_of(&theory->rules, heaps[1 - heap]);
    if (goal < heaps[heap])
      move_set(&moves[count++], heap, heaps[heap] - goal);
  }
  /* Lower both, which keeps their difference. */
  guint64 smaller = MIN(heaps[0], heaps[1]);
  guint64 goal = smaller_heap_for(&theory->rules, MAX(heaps[0], heaps[1]) - smaller);
  if (goal < smaller)
    moves[count++] = (Move){.n_takes = 2, .takes = {{0, smaller - goal}, {1, smaller - goal}}};
  qsort(moves, count, sizeof *moves, compare_moves);
  for (gsize i = 0; i < count; i++)
    if (!visit(&moves[i], data))
      return FALSE;
  return TRUE;
}

static void explain(Theory *theory, const Position *position, const Verdict *verdict,
                    GString *out) {
  g_string_append_printf(
      out,
      "The lost pairs are %s, and then 3/5, 4/7, 6/10, ...: n times the golden ratio, "
      "rounded down, with a heap n larger.\n",
      theory->rules.misere ? "0/1, 2/2" : "0/0, 1/2");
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

static gboolean applies_to(const Rules *rules) {
  return rules->family == &family_wythoff;
}

const Method method_wythoff = {
    .applies_to = applies_to,
    .has_formula = method_always_has_formula,
    .each_winning_move = each_winning_move,
    .explain = explain,
    .value = sieved_value,
    .each_move_to_value = sieved_each_move_to_value,
    .sieve = &sieve_queen,
    .free_tables = sieved_free_tables,
};
