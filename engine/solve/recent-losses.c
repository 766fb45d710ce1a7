#include "solve/recent-losses.h"

#include "game/family.h"

void recent_losses_add(RecentLosses *recent, const Position *position) {
  if (position->n_heaps > MOVE_MAX_TAKES)
    return;
  recent->newest = (recent->newest + MAX_RECENT_LOSSES - 1) % MAX_RECENT_LOSSES;
  RecentLoss *loss = &recent->losses[recent->newest];
  loss->n_heaps = position->n_heaps;
  memcpy(loss->heaps, position->heaps, position->n_heaps * sizeof *position->heaps);
}

/* Returns FALSE unless taking something from the position leaves the loss. */
static gboolean find_difference(const Position *position, const RecentLoss *loss, Move *move) {
  if (loss->n_heaps != position->n_heaps)
    return FALSE;
  move->n_takes = 0;
  move->split = 0;
  for (gsize heap = 0; heap < loss->n_heaps; heap++) {
    if (position->heaps[heap] < loss->heaps[heap])
      return FALSE;
    if (position->heaps[heap] > loss->heaps[heap])
      move->takes[move->n_takes++] = (Take){heap, position->heaps[heap] - loss->heaps[heap]};
  }
  return move->n_takes > 0;
}

void recent_losses_each_move(const RecentLosses *recent, const Rules *rules,
                             const Position *position, MoveVisitor visit, gpointer data) {
  /* Takes from one heap are few enough to list, and the default check would list them anyway. */
  if (rules->style != MOVES_SEVERAL_HEAPS || rules->family->check_move == NULL)
    return;
  for (guint age = 0; age < MAX_RECENT_LOSSES; age++) {
    Move move;
    const RecentLoss *loss = &recent->losses[(recent->newest + age) % MAX_RECENT_LOSSES];
    if (find_difference(position, loss, &move) && rules_check_move(rules, position, &move, NULL) &&
        !visit(&move, data))
      return;
  }
}
