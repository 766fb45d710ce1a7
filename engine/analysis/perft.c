#include "analysis/perft.h"

/* Playing a move copies the heaps, and listing the replies passes over them again. */
#define HEAPS_PER_NODE 4

typedef struct {
  const Rules *rules;
  Effort *effort;
  guint depth;
  guint ply;           /* How many moves lead to the position whose moves are being visited. */
  Position *positions; /* The position at each ply below `depth`. */
  /* It cannot overflow: each sequence costs a node, and no effort allows more than 2^63 nodes. */
  guint64 count;
  PerftVisitor visit;
  gpointer data;
} Counter;

gboolean perft_check_depth(const Position *position, guint64 depth, GError **error) {
  if (depth > PERFT_MAX_DEPTH)
    return limit_error(error, "perft goes to a depth of at most %d", PERFT_MAX_DEPTH);
  if (depth * position->n_heaps > PERFT_MAX_HEAP_COPIES)
    return limit_error(error, "on %zu heaps perft goes to a depth of at most %zu",
                       position->n_heaps, PERFT_MAX_HEAP_COPIES / position->n_heaps);
  return TRUE;
}

/* A MoveVisitor that counts the sequences which go on with this move. */
static gboolean count_after(const Move *move, gpointer data) {
  Counter *counter = data;
  if (counter->ply + 1 == counter->depth) {
    counter->count++;
    return effort_spend(counter->effort, 1);
  }
  Position *before = &counter->positions[counter->ply], *after = before + 1;
  if (!effort_spend(counter->effort, 1 + before->n_heaps / HEAPS_PER_NODE))
    return FALSE;
  position_copy(after, before);
  rules_play(counter->rules, after, move);
  counter->ply++;
  gboolean finished = rules_each_move(counter->rules, after, count_after, counter);
  counter->ply--;
  return finished;
}

static gboolean count_first_move(const Move *move, gpointer data) {
  Counter *counter = data;
  guint64 earlier = counter->count;
  if (!count_after(move, counter))
    return FALSE;
  if (counter->visit != NULL)
    counter->visit(move, counter->count - earlier, counter->data);
  return TRUE;
}

gboolean perft_count(const Rules *rules, const Position *position, guint depth, Effort *effort,
                     PerftVisitor visit, gpointer data, guint64 *total) {
  if (depth == 0) {
    *total = 1;
    return TRUE;
  }
  g_autofree Position *positions = g_new0(Position, depth);
  position_copy(&positions[0], position);
  Counter counter = {.rules = rules,
                     .effort = effort,
                     .depth = depth,
                     .positions = positions,
                     .visit = visit,
                     .data = data};
  gboolean finished = rules_each_move(rules, position, count_first_move, &counter);
  for (guint ply = 0; ply < depth; ply++)
    position_clear(&positions[ply]);
  if (finished)
    *total = counter.count;
  return finished;
}
