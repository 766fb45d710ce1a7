/* What the files of the heap games share among themselves. */
#pragma once

#include "game/families/heap-game.h"
#include "game/family.h"

/* These are members of family_heap_game. */
gboolean heap_game_parse(Rules *rules, const char *name, GError **error);
void heap_game_describe(const Rules *rules, GString *out);
double heap_game_count_legal_moves(const Rules *rules, const Position *position);
double heap_game_count_candidates(const Rules *rules, guint64 size);
gboolean heap_game_draw_candidate(const Rules *rules, guint64 size, Random *random, Move *move);

/* Appends the amounts that may be taken, in a few words that can follow "a move takes". */
void heap_game_describe_amounts(const HeapGame *game, GString *out);

/* How many amounts may be taken from a heap of this size. The game must never split, and must not
 * take divisors or have a cycle. Primes are counted only up to MAX_SET_MEMBER. */
guint64 heap_game_count_amounts(const HeapGame *game, guint64 size);

/* Returns one of those amounts. They are numbered from 0, in ascending order. */
guint64 heap_game_nth_amount(const HeapGame *game, guint64 index);

/* The LEAVES_ flag that a move needs if it leaves `rest` objects and splits `split` of them off. */
static inline guint leaves_flag(guint64 rest, guint64 split) {
  if (split > 0)
    return LEAVES_TWO;
  return rest > 0 ? LEAVES_ONE : LEAVES_NOTHING;
}
