/* Heap games, in which a move takes from one heap and may split the rest in two: octal games,
 * subtraction games and Grundy's game. This header gives the solver a fast iterator over the moves
 * on one heap:
 *
 *   for (HeapMove move = {0}; heap_game_next(rules, size, &move);) */
#pragma once

#include "game/rules.h"

/* The most TakeRules that a game can have. */
#define MAX_TAKE_RULES 64

/* What a take may leave of its heap: no heap, one heap or two. These are the three bits of a digit
 * in an octal code. */
enum { LEAVES_NOTHING = 1, LEAVES_ONE = 2, LEAVES_TWO = 4 };

/* One amount that a move may take. */
typedef struct {
  guint32 amount : 29;
  guint32 leaves : 3; /* The LEAVES_ flags that are allowed with this amount. */
} TakeRule;

/* The parameters of a heap game. */
typedef struct {
  guint n_take_rules;
  TakeRule take_rules[MAX_TAKE_RULES]; /* In ascending order of amount. */
  gboolean squares; /* A move takes any square number, and `take_rules` is empty. */
  gboolean unequal; /* The two parts of a split must differ in size. */
} HeapGame;

static inline const HeapGame *heap_game_of(const Rules *rules) {
  return rules->parameters;
}

/* A move on a heap of some size, and the state of the iterator. Start from {0}. The move leaves two
 * heaps, of `size - take - split` and of `split`, and either may be empty. */
typedef struct {
  guint64 take, split;
  guint64 last_split; /* The largest split for this take. Set `split` to it to skip the others. */
  guint64 next_rule;  /* The next index in `take_rules`, or how many squares have been tried. */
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
