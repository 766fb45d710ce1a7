/* Pairs of equal components, which cancel in normal play whatever their value. */
#pragma once

#include "solve/sum/parts.h"

/* A move changes one heap into two at most, so it can cancel up to three sizes. Keeping a fourth
 * shows whether there are more. */
#define MAX_UNPAIRED 4

/* The largest sizes that occur an odd number of times in a part, in descending order. */
typedef struct {
  guint count;
  guint64 sizes[MAX_UNPAIRED];
} Unpaired;

/* Looks only at the heaps above `reach`, in linear time. Returns FALSE if the effort runs out,
 * which it does not on a few hundred heaps. The sizes found until then are right, but there may be
 * more. */
gboolean pairs_find_unpaired(const Part *part, guint64 reach, Unpaired *unpaired);

/* The index in the part of its first heap of this size. There must be one. */
gsize pairs_find_heap(const Part *part, guint64 size);

/* The next two give a move in the whole position. If they find none they return FALSE, and leave
 * `move` alone. */

/* Looks for a move that wins because it pairs off every unpaired heap, such as a split into equal
 * halves or a copy of the opponent's move. `sum` is the value of all the rest of the position. */
gboolean pairs_find_move_on_heaps(const Part *part, const Unpaired *unpaired, guint64 sum,
                                  Move *move);

/* Looks for a move that makes one component equal to another of the same game. */
gboolean pairs_find_copying_move(const Part *part, const Part *model, Move *move);

/* Whether two positions of one game differ at most in an order that its rules ignore. */
gboolean pairs_are_equal(const Rules *rules, const Position *a, const Position *b);
