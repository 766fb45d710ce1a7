#include "solve/values/move-filter.h"

#include "game/families/heap-game.h"

#define MOVES_PER_NODE 16

gboolean move_filter_visit(const MoveFilter *filter, gsize heap, guint64 size, MoveVisitor visit,
                           gpointer data) {
  const Sequence *sequence = filter->sequence;
  guint64 n_tried = 0, last_found = 0;
  for (HeapMove next = {0}; heap_game_next(filter->rules, size, &next);) {
    if (filter->effort != NULL && n_tried++ % MOVES_PER_NODE == 0 &&
        !effort_spend(filter->effort, 1))
      return FALSE;
    if (next.split <= 1)
      last_found = sequence->preperiod;
    if (filter->is_goal(sequence_get(sequence, size - next.take - next.split),
                        sequence_get(sequence, next.split), filter->goal)) {
      Move move;
      heap_move_to_move(&next, heap, &move);
      if (!visit(&move, data))
        return FALSE;
      last_found = MAX(last_found, next.split);
    } else if (sequence->period > 0 && next.split > last_found + sequence->period) {
      next.split = next.last_split; /* both parts repeat from here on */
    }
  }
  return TRUE;
}
