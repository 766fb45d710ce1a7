/* Cancels equal heaps in the normal play of a heap game. Two equal heaps have the same value,
 * whatever it is, so together they add nothing to the nim-sum. That decides some positions whose
 * heaps are too large for their values to be computed. None of this holds in misère play. */
#pragma once

#include "solve/values/values.h"

/* A move changes one heap into two at most, so it can cancel up to three sizes. Keeping a fourth
 * shows whether there are more. */
#define MAX_UNPAIRED 4

/* A move that splits a heap to make pairs is sought among takes up to this. That covers every digit
 * of a finite code, and a repeating digit with rests of both parities. */
#define PAIRS_MAX_TAKE 96

/* The largest sizes that occur an odd number of times in a position, in descending order. Heaps
 * that have no move or whose values are known are left out. */
typedef struct {
  guint count;
  guint64 sizes[MAX_UNPAIRED];
} Unpaired;

/* Takes time linear in the number of heaps. Returns FALSE if the effort runs out, which it does not
 * on a few hundred heaps. The sizes found until then are right, but there may be others. */
gboolean pairs_find_unpaired(const Values *values, const Position *position, Unpaired *unpaired);

/* The XOR of those heaps' values that are known. It is the position's nim-sum if the values of all
 * unpaired heaps are known. */
guint64 pairs_known_sum(const Values *values, const Position *position);

/* Looks for a move that wins because it pairs off every heap of unknown value, such as a split into
 * equal halves or a copy of the opponent's move. `unpaired` must be complete, though more values
 * may have been computed since. Returns FALSE, and leaves `move` alone, if it finds none. */
gboolean pairs_find_winning_move(const Values *values, const Position *position,
                                 const Unpaired *unpaired, Move *move);

/* The index of the first heap of the largest unpaired size. There must be such a size. */
gsize pairs_largest_unpaired_heap(const Position *position, const Unpaired *unpaired);
