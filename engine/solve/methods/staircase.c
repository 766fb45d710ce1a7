/* Staircase Nim in normal play is Nim on heaps a, c, e, ... A move from one of those lowers it, as
 * in Nim. A move onto one of them can be answered by moving the same objects on down. */
#include "solve/explain.h"
#include "solve/method.h"

static guint64 alternate_sum(const Position *position) {
  guint64 sum = 0;
  for (gsize i = 0; i < position->n_heaps; i += 2)
    sum ^= position->heaps[i];
  return sum;
}

/* The one amount that makes the nim-sum 0 when it is moved from this heap, or 0 if none does. */
static guint64 winning_amount(const Position *position, gsize heap, guint64 sum) {
  guint64 counted = position->heaps[heap - heap % 2], target = counted ^ sum;
  if (heap % 2 == 0)
    return target < counted ? counted - target : 0;
  return target > counted && target - counted <= position->heaps[heap] ? target - counted : 0;
}

static gboolean each_winning_move(G_GNUC_UNUSED Solver *solver, const Position *position,
                                  MoveVisitor visit, gpointer data) {
  guint64 sum = alternate_sum(position);
  for (gsize heap = 0; heap < position->n_heaps; heap++) {
    Move move;
    move_set(&move, heap, winning_amount(position, heap, sum));
    if (move.takes[0].amount > 0 && !visit(&move, data))
      return FALSE;
  }
  return TRUE;
}

static void explain(G_GNUC_UNUSED Solver *solver, const Position *position,
                    G_GNUC_UNUSED const Verdict *verdict, GString *out) {
  text_append(out, "Only heaps a, c, e, ... count in the nim-sum: whatever is moved onto one of "
                   "them can be moved on at once.\n");
  explain_nimsum(alternate_sum(position), out);
}

const Method method_staircase = {
    .family = &family_staircase,
    .solve = method_solve_by_listing,
    .each_winning_move = each_winning_move,
    .explain = explain,
    .normal_play_only = TRUE,
};
