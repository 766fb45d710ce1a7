#include "positions/symmetry.h"

/* In a sum, the heaps that follow one game may be in any order. */
static HeapOrder order_within_game(const Rules *rules) {
  return rules->n_games > 0 ? HEAPS_IN_ANY_ORDER : rules_heap_order(rules);
}

/* A Fisher-Yates shuffle of each run of heaps that follow one game. */
static void shuffle_loose(Position *position, Random *random) {
  for (gsize start = 0, end = 0; start < position->n_heaps; start = end) {
    while (end < position->n_heaps &&
           (!position->has_games || position->games[end] == position->games[start]))
      end++;
    for (gsize i = end; i-- > start + 1;)
      position_swap_heaps(position, i, random_between(random, start, i));
  }
}

static void reverse(Position *position, gsize start, gsize end) {
  for (; start + 1 < end; start++, end--)
    position_swap_heaps(position, start, end - 1);
}

void symmetry_shuffle(const Rules *rules, Position *position, Random *random) {
  HeapOrder order = order_within_game(rules);
  if (order == HEAPS_IN_ANY_ORDER)
    shuffle_loose(position, random);
  if (order != HEAPS_IN_CIRCLE)
    return;
  /* Reversing both sides of a cut reflects the circle, and a second reflection makes a rotation. */
  gsize cut = random_between(random, 0, position->n_heaps - 1);
  reverse(position, 0, cut);
  reverse(position, cut, position->n_heaps);
  if (random_between(random, 0, 1) == 1)
    reverse(position, 0, position->n_heaps);
}

/* Makes the position canonical, and removes the empty heaps that the rules ignore. */
static void reduce(const Rules *rules, Position *position) {
  rules_canonicalize(rules, position);
  HeapOrder order = order_within_game(rules);
  /* No move reaches the empty steps at the top of a staircase, or the empty rows of Chomp. */
  while ((order == HEAPS_IN_PLACE || order == HEAPS_LARGEST_FIRST) && position->n_heaps > 0 &&
         position->heaps[position->n_heaps - 1] == 0)
    position->n_heaps--;
  if (order != HEAPS_IN_ANY_ORDER)
    return;
  gsize n_kept = 0;
  for (gsize i = 0; i < position->n_heaps; i++)
    if (position->heaps[i] > 0)
      position_swap_heaps(position, i, n_kept++);
  position->n_heaps = n_kept;
}

guint64 symmetry_hash(const Position *position) {
  Random hash = {0};
  random_mix(&hash, position->has_limit ? position->limit : 0);
  for (gsize i = 0; i < position->n_heaps; i++) {
    random_mix(&hash, position->heaps[i]);
    if (position->has_games)
      random_mix(&hash, position->games[i]);
  }
  return random_next(&hash);
}

guint64 symmetry_hash_game(const Rules *rules, const Position *position) {
  g_auto(Position) game = {0};
  position_copy(&game, position);
  reduce(rules, &game);
  return symmetry_hash(&game);
}
