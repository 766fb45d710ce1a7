/* What the rules ignore in a position: some orders of its heaps, and some empty heaps. */
#pragma once

#include "game/rules.h"

/* Puts the heaps in a random order that is the same game. That is any order in Nim, any order
 * within each game of a sum, and any rotation or reflection of a circle. In a game where every
 * order is different, nothing changes. The position must be in its canonical form. */
void symmetry_shuffle(const Rules *rules, Position *position, Random *random);

/* Puts the position in its canonical form, and removes the empty heaps that the rules ignore. It
 * may be left with too few heaps to be played. */
void symmetry_reduce(const Rules *rules, Position *position);

/* A hash of the heaps in their order, their games and the limit, but not the side to move. */
guint64 symmetry_hash(const Position *position);
