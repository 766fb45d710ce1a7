/* The games that wait for the other game of their pair. Games that could form a pair share a key,
 * and are paired in the order in which they come. Memory grows only with the games that wait. */
#pragma once

#include "match/rating/stats.h"

typedef struct {
  GHashTable *queues;
} Unpaired;

void unpaired_init(Unpaired *unpaired);
void unpaired_clear(Unpaired *unpaired);

/* Adds a game. `was_p1` and `won` describe one of its entrants, which must be the same one for all
 * games of this key. If a game with the sides swapped is waiting, the two are counted in `pairs`.
 * Otherwise this game waits. */
void unpaired_add(Unpaired *unpaired, gint64 key, gboolean was_p1, gboolean won, PairCounts *pairs);
