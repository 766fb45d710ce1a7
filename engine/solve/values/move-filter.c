#include "solve/values/move-filter.h"

#include "game/families/heap-game.h"

#define MOVES_PER_NODE 16

static gboolean spend_node(const MoveFilter *filter) {
  return filter->ignores_node_limit ? effort_watch_clock(filter->effort, 1)
                                    : effort_spend(filter->effort, 1);
}

gboolean move_filter_visit(const MoveFilter *filter, gsize heap, guint64 size, MoveVisitor visit,
                           gpointer data) {
  const Sequence *sequence = filter->sequence;
  guint64 n_tried = 0;
  /* No split of the current take above this one has reached the goal so far. It is never below the
   * preperiod, so both parts of those splits lie where the sequence repeats. */
  guint64 misses_after = 0;
  for (HeapMove next = {0}; heap_game_next(filter->rules, size, &next);) {
    if (n_tried++ % MOVES_PER_NODE == 0 && !spend_node(filter))
      return FALSE;
    if (next.split <= 1) /* a new take begins */
      misses_after = sequence->preperiod;
    guint larger = sequence_get(sequence, size - next.take - next.split);
    guint smaller = sequence_get(sequence, next.split);
    if (filter->is_goal(larger, smaller, filter->goal)) {
      Move move;
      heap_move_to_move(&next, heap, &move);
      if (!visit(&move, data))
        return FALSE;
      misses_after = MAX(misses_after, next.split);
    } else if (sequence->period > 0 && next.split > misses_after + sequence->period) {
      /* A whole period of splits has missed. The later ones repeat them, so skip to the next take.
       */
      next.split = next.last_split;
    }
  }
  return TRUE;
}
