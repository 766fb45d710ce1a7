#include "solve/values/move-filter.h"

#include "game/families/heap-game.h"

#define MOVES_PER_NODE 16

gboolean options_sift(const Sieve *sieve, gsize heap, guint64 size, MoveVisitor visit,
                      gpointer data) {
  const Sequence *sequence = sieve->sequence;
  guint64 n_tried = 0, last_found = 0;
  for (HeapMove next = {0}; heap_game_next(sieve->rules, size, &next);) {
    if (sieve->effort != NULL && n_tried++ % MOVES_PER_NODE == 0 && !effort_spend(sieve->effort, 1))
      return FALSE;
    if (next.split <= 1)
      last_found = sequence->preperiod;
    if (sieve->is_goal(sequence_get(sequence, size - next.take - next.split),
                       sequence_get(sequence, next.split), sieve->goal)) {
      Move move;
      heap_game_spell(&next, heap, &move);
      if (!visit(&move, data))
        return FALSE;
      last_found = MAX(last_found, next.split);
    } else if (sequence->period > 0 && next.split > last_found + sequence->period) {
      next.split = next.last_split; /* both parts repeat from here on */
    }
  }
  return TRUE;
}
