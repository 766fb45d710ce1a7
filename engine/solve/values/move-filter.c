#include "solve/values/move-filter.h"

#include "game/families/heap-game.h"

#define MOVES_PER_NODE 16
/* The cost of finding that many primes beyond those that the game has listed. */
#define PRIME_SEARCH_NODES 1000

static gboolean spend_nodes(const MoveFilter *filter, guint64 take) {
  gboolean is_slow = take > MAX_SET_MEMBER && heap_game_of(filter->rules)->kind == TAKES_PRIMES;
  guint64 nodes = is_slow ? PRIME_SEARCH_NODES : 1;
  return filter->ignores_node_limit ? effort_watch_clock(filter->effort, nodes)
                                    : effort_spend(filter->effort, nodes);
}

gboolean move_filter_visit(const MoveFilter *filter, gsize heap, guint64 size, MoveVisitor visit,
                           gpointer data) {
  const Sequence *sequence = filter->sequence;
  guint64 n_tried = 0;
  /* No split of the current take above this one has reached the goal so far. It is never below the
   * preperiod, so both parts of those splits lie where the sequence repeats. */
  guint64 misses_after = 0;
  for (HeapMove next = {0}; heap_game_next(filter->rules, size, &next);) {
    if (n_tried++ % MOVES_PER_NODE == 0 && !spend_nodes(filter, next.take))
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
