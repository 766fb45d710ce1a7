/* Heap games, in which a move takes from one heap and may split the rest in two: octal games,
 * subtraction games and Grundy's game. This header gives the solver a fast iterator over the moves
 * on one heap:
 *
 *   for (HeapMove move = {0}; heap_game_next(rules, size, &move);) */
#pragma once

#include "game/rules.h"

/* A move on a heap of some size, and the state of the iterator. Start from {0}. The move leaves two
 * heaps, of `size - take - split` and of `split`, and either may be empty. */
typedef struct {
  guint64 take, split;
  guint64 last_split; /* The largest split for this take. Set `split` to it to skip the others. */
  guint64
      next_rule; /* The next index in `rules->take_rules`, or how many squares have been tried. */
} HeapMove;

/* Advances to the next amount that can be taken, at its first split. Every split from `split` to
 * `last_split` is then legal. Returns FALSE if no amount is left. */
gboolean heap_game_next_take(const Rules *rules, guint64 size, HeapMove *move);

/* Advances to the next legal move, in order of take and then of split. The part split off is never
 * the larger part, so that mirror images come only once. Returns FALSE if no move is left. */
static inline gboolean heap_game_next(const Rules *rules, guint64 size, HeapMove *move) {
  if (move->split == move->last_split)
    return heap_game_next_take(rules, size, move);
  move->split++;
  return TRUE;
}

static inline gboolean heap_game_has_move(const Rules *rules, guint64 size) {
  return heap_game_next_take(rules, size, &(HeapMove){0});
}

/* Converts a HeapMove to a Move on the heap with index `heap`. */
static inline void heap_move_to_move(const HeapMove *heap_move, gsize heap, Move *move) {
  move_set(move, heap, heap_move->take);
  move->split = heap_move->split;
}
