#include "solve/methods/pairs.h"

#include "game/families/heap-game.h"

#define HEAPS_PER_NODE 8
/* A pass over fewer heaps than this is too short to be worth interrupting. */
#define MIN_INTERRUPTIBLE_HEAPS 512

/* Moves the sizes above `middle` to the front, and returns how many they are. */
static gsize partition(guint64 *sizes, gsize count, guint64 middle) {
  gsize n_above = 0;
  for (gsize i = 0; i < count; i++) {
    guint64 size = sizes[i];
    sizes[i] = sizes[n_above];
    sizes[n_above] = size;
    n_above += size > middle;
  }
  return n_above;
}

/* Adds the unpaired sizes, largest first, until `unpaired` is full. This is a quicksort that stops
 * early. Its pivot halves the range of sizes, so no input takes it more than 64 levels deep. */
static gboolean collect_unpaired(guint64 *sizes, gsize count, Effort *effort, Unpaired *unpaired) {
  if (count == 0 || unpaired->count == MAX_UNPAIRED)
    return TRUE;
  if (!effort_spend(effort, count / HEAPS_PER_NODE) && count >= MIN_INTERRUPTIBLE_HEAPS)
    return FALSE;
  guint64 least = sizes[0], greatest = sizes[0];
  for (gsize i = 1; i < count; i++) {
    least = MIN(least, sizes[i]);
    greatest = MAX(greatest, sizes[i]);
  }
  if (least == greatest) {
    if (count % 2 == 1)
      unpaired->sizes[unpaired->count++] = least;
    return TRUE;
  }
  gsize n_above = partition(sizes, count, least + (greatest - least) / 2);
  return collect_unpaired(sizes, n_above, effort, unpaired) &&
         collect_unpaired(sizes + n_above, count - n_above, effort, unpaired);
}

gboolean pairs_find_unpaired(const Values *values, const Position *position, Unpaired *unpaired) {
  g_autofree guint64 *sizes = g_new(guint64, position->n_heaps);
  gsize count = 0;
  for (gsize i = 0; i < position->n_heaps; i++) {
    guint64 size = position->heaps[i];
    if (size >= values->rules->min_movable_heap && !sequence_covers(&values->known, size))
      sizes[count++] = size;
  }
  *unpaired = (Unpaired){0};
  return collect_unpaired(sizes, count, values->effort, unpaired);
}

guint64 pairs_known_sum(const Values *values, const Position *position) {
  guint64 sum = 0;
  for (gsize i = 0; i < position->n_heaps; i++)
    if (sequence_covers(&values->known, position->heaps[i]))
      sum ^= sequence_get(&values->known, position->heaps[i]);
  return sum;
}

gsize pairs_largest_unpaired_heap(const Position *position, const Unpaired *unpaired) {
  gsize heap = 0;
  while (position->heaps[heap] != unpaired->sizes[0])
    heap++;
  return heap;
}

/* Sets `move` to the one that leaves these two parts of the heap, if that is legal. */
static gboolean try_leaving(const Rules *rules, const Position *position, gsize heap, guint64 first,
                            guint64 second, Move *move) {
  guint64 size = position->heaps[heap];
  if (second > size - first)
    return FALSE;
  Move candidate;
  move_set(&candidate, heap, size - first - second);
  candidate.split = MIN(first, second);
  if (!rules_check_move(rules, position, &candidate, NULL))
    return FALSE;
  *move = candidate;
  return TRUE;
}

/* The move must be on the largest unpaired heap: only a larger heap could supply its twin, and that
 * would break a pair. What it must leave depends on how many unpaired values are unknown:
 *
 * - with one, two equal halves;
 * - with two, a twin of the second, and perhaps a part whose value cancels the known ones;
 * - with three, twins of the second and the third. */
gboolean pairs_find_winning_move(const Values *values, const Position *position,
                                 const Unpaired *unpaired, Move *move) {
  const Rules *rules = values->rules;
  const guint64 *sizes = unpaired->sizes;
  guint n_unknown = 0;
  while (n_unknown < unpaired->count && !sequence_covers(&values->known, sizes[n_unknown]))
    n_unknown++;
  if (n_unknown == 0 || n_unknown == MAX_UNPAIRED)
    return FALSE;
  gsize heap = pairs_largest_unpaired_heap(position, unpaired);
  guint64 sum = pairs_known_sum(values, position);
  if (n_unknown == 3)
    return sum == 0 && try_leaving(rules, position, heap, sizes[1], sizes[2], move);
  if (n_unknown == 2 && sum == 0 && try_leaving(rules, position, heap, sizes[1], 0, move))
    return TRUE;
  if (rules->style == MOVES_TAKE)
    return FALSE;
  for (HeapMove take = {0};
       heap_game_next_take(rules, sizes[0], &take) && take.take <= PAIRS_MAX_TAKE;) {
    guint64 rest = sizes[0] - take.take;
    if (n_unknown == 1 && sum == 0 && try_leaving(rules, position, heap, rest / 2, rest / 2, move))
      return TRUE;
    if (n_unknown == 2 && rest > sizes[1]) {
      guint64 part = rest - sizes[1];
      if (sequence_covers(&values->known, part) && sequence_get(&values->known, part) == sum &&
          try_leaving(rules, position, heap, sizes[1], part, move))
        return TRUE;
    }
  }
  return FALSE;
}
