/* Games in which a move takes from one heap and may split it: octal games, subtraction games and
 * Grundy's game. This is how the solver walks through one heap's moves. */
#pragma once

#include "game/rules.h"

/* Start from {0}. The move leaves `size - take - split` and `split`. */
typedef struct {
  guint64 take, split;
  guint64 last_split; /* for this take; setting `split` to it skips the rest */
  guint64 next_rule;
} HeapMove;

gboolean heap_game_next_take(const Rules *rules, guint64 size, HeapMove *move);

/* Steps to the next legal move, in order. FALSE after the last. */
static inline gboolean heap_game_next(const Rules *rules, guint64 size, HeapMove *move) {
  if (move->split == move->last_split)
    return heap_game_next_take(rules, size, move);
  move->split++;
  return TRUE;
}

static inline gboolean heap_game_has_move(const Rules *rules, guint64 size) {
  return heap_game_next_take(rules, size, &(HeapMove){0});
}

static inline void heap_move_to_move(const HeapMove *heap_move, gsize heap, Move *move) {
  move_set(move, heap, heap_move->take);
  move->split = heap_move->split;
}
