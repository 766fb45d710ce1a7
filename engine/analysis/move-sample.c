#include "analysis/move-sample.h"

/* In some games the moves on one heap cost a pass over all of them. */
#define MAX_HEAPS_ONE_BY_ONE 256

typedef struct {
  MoveVisitor visit;
  gpointer data;
  gsize n_left, n_left_on_heap;
} Sample;

static gboolean take_move(const Move *move, gpointer data) {
  Sample *sample = data;
  sample->n_left = sample->visit(move, sample->data) ? sample->n_left - 1 : 0;
  return --sample->n_left_on_heap > 0 && sample->n_left > 0;
}

void move_sample_visit(const Rules *rules, const Position *position, gsize count, MoveVisitor visit,
                       gpointer data) {
  Sample sample = {visit, data, count, count};
  if (position->n_heaps > MAX_HEAPS_ONE_BY_ONE ||
      rules_count_moves(rules, position) <= (double)count) {
    rules_each_move(rules, position, take_move, &sample);
    return;
  }
  for (gsize heap = 0; heap < position->n_heaps && sample.n_left > 0; heap++) {
    sample.n_left_on_heap = MAX(sample.n_left / (position->n_heaps - heap), 1);
    rules_each_move_on(rules, position, heap, take_move, &sample);
  }
}

void move_sample_delaying(const Rules *rules, const Position *position, Move *move) {
  /* move_keep_first stops at the first move, so the walk finishes only if there is none. */
  if (rules_each_move_on(rules, position, position_largest_heap(position), move_keep_first, move))
    rules_each_move(rules, position, move_keep_first, move);
}
