/* A position may have 2^64 moves, but only a few kinds of move can end a game. */
#include "game/families/heap-game.h"
#include "solve/sum/alone.h"

/* A heap that has no move is smaller than this, unless the game's least take is large, or no larger
 * heap has a move either. */
#define MAX_DEAD_HEAP (MAX_OCTAL_DIGITS + 3)

static gboolean is_dead(const Rules *rules, guint64 size) {
  return !rules_heap_has_move(rules, &(Position){.heaps = &size, .n_heaps = 1}, 0);
}

static gboolean find_on_heap(const Rules *rules, const Position *position, gsize heap, Move *move) {
  guint64 size = position->heaps[heap], dead[MAX_DEAD_HEAP + 1];
  guint n_dead = 0;
  for (guint64 left = 0; left <= MIN(size, MAX_DEAD_HEAP); left++) {
    if (!is_dead(rules, left))
      continue;
    dead[n_dead++] = left;
    for (guint i = 0; i < n_dead && dead[i] <= size - left; i++) {
      move_set(move, heap, size - left - dead[i]);
      move->split = dead[i];
      if (rules_check_move(rules, position, move, NULL))
        return TRUE;
    }
  }
  if (rules->min_movable_heap <= MAX_DEAD_HEAP)
    return FALSE;
  move_set(move, heap, heap_game_largest_take(heap_game_of(rules), size));
  return is_dead(rules, size - move->takes[0].amount);
}

static gboolean find_among_heaps(const Rules *rules, const Position *position, Move *move) {
  gsize live = position->n_heaps;
  for (gsize heap = 0; heap < position->n_heaps; heap++) {
    if (is_dead(rules, position->heaps[heap]))
      continue;
    if (live < heap)
      return FALSE;
    live = heap;
  }
  return find_on_heap(rules, position, live, move);
}

static gboolean ends_game(const Rules *rules, const Position *position, const Move *move) {
  if (move->n_takes == 0 || !rules_check_move(rules, position, move, NULL))
    return FALSE;
  g_auto(Position) after = {0};
  position_copy(&after, position);
  rules_play(rules, &after, move);
  return rules_is_over(rules, &after);
}

/* The move takes everything. Or, as in Chomp, it leaves one object in the first heap, or empties
 * the second. */
static gboolean find_in_component(const Rules *rules, const Position *position, Move *move) {
  move->n_takes = 0;
  move->split = 0;
  for (gsize heap = 0; heap < position->n_heaps && move->n_takes < MOVE_MAX_TAKES; heap++)
    if (position->heaps[heap] > 0)
      move->takes[move->n_takes++] = (Take){heap, position->heaps[heap]};
  if (ends_game(rules, position, move))
    return TRUE;
  if (rules_heap_order(rules) != HEAPS_LARGEST_FIRST)
    return FALSE;
  gboolean has_one_row = position->n_heaps == 1 || position->heaps[1] == 0;
  move_set(move, has_one_row ? 0 : 1, has_one_row ? position->heaps[0] - 1 : position->heaps[1]);
  return ends_game(rules, position, move);
}

gboolean alone_find_last_move(const Part *part, Move *move) {
  Move found;
  if (!(part_is_heaps(part) ? find_among_heaps : find_in_component)(&part->summand->normal.rules,
                                                                    &part->share.position, &found))
    return FALSE;
  share_place_move(&part->share, &found);
  move_keep_first(&found, move);
  return TRUE;
}
