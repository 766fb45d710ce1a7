/* The amounts that a move may take from a large heap, by what it leaves. */
#pragma once

#include "game/families/heap-game.h"

/* Each list is in ascending order. */
typedef struct {
  guint split[MAX_TAKE_RULES], n_split; /* the rest may be split in two */
  guint whole[MAX_TAKE_RULES], n_whole; /* the rest may stay as one heap */
  guint unequal; /* 1 if the two parts of a split must differ, and otherwise 0 */
} Takes;

/* Some move of the game must split a heap. */
static inline Takes takes_of_game(const HeapGame *game) {
  Takes takes = {.unequal = game->unequal ? 1 : 0};
  for (guint i = 0; i < game->n_take_rules; i++) {
    TakeRule rule = game->take_rules[i];
    if (rule.leaves & LEAVES_TWO)
      takes.split[takes.n_split++] = rule.amount;
    if (rule.leaves & LEAVES_ONE)
      takes.whole[takes.n_whole++] = rule.amount;
  }
  return takes;
}

/* The largest that the smaller part of a legal split of `rest` can be. */
static inline guint64 takes_last_part(const Takes *takes, guint64 rest) {
  return (rest - takes->unequal) / 2;
}
