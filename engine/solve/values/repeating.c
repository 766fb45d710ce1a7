#include "solve/values/repeating.h"

#include "solve/kernel/sparse-space.h"

#define MOVES_PER_NODE 32

/* One byte for each value, which is 1 if the value is reached. */
typedef guint8 Reached[VALUE_BOUND + 1];

struct Repeating {
  const Rules *rules;
  Effort *effort;
  guint span;         /* a power of two above every value in the table, and so above their XORs */
  guint64 n_marked;   /* the heaps below this one are in `by_cycle` and `span` */
  Reached reached;    /* by all the moves of the current heap */
  Reached by_cycle[]; /* by the cycle's takes, for the last heap with each remainder */
};

Repeating *repeating_new(const Rules *rules, Effort *effort) {
  Repeating *repeating =
      g_malloc0(sizeof *repeating + heap_game_of(rules)->cycle_length * sizeof(Reached));
  repeating->rules = rules;
  repeating->effort = effort;
  repeating->span = 1;
  return repeating;
}

/* Marks the options of the next heap of the table, for the takes from `first` to below `end`.
 * Returns FALSE if the clock ends the work. It adds the moves tried to `n_moves`. */
static gboolean mark_takes(const Repeating *repeating, const Sequence *values, guint64 first,
                           guint64 end, guint8 *restrict reached, guint64 *n_moves) {
  const guint16 *restrict at = values->at;
  for (guint64 take = first; take < end && take <= values->count; take++) {
    guint leaves = heap_game_leaves(heap_game_of(repeating->rules), values->count, take);
    guint64 rest = values->count - take, last_split = leaves & LEAVES_TWO ? rest / 2 : 0;
    if (leaves & (rest > 0 ? LEAVES_ONE : LEAVES_NOTHING))
      reached[at[rest]] = 1;
    for (guint64 split = 1; split <= last_split; split++)
      reached[at[split] ^ at[rest - split]] = 1;
    *n_moves += 1 + last_split;
    if (!effort_watch_clock(repeating->effort, last_split / MOVES_PER_NODE))
      return FALSE;
  }
  return TRUE;
}

/* Marks the cycle's takes for the heaps whose values came from saved tables. Returns FALSE if the
 * effort ran out. */
static gboolean catch_up(Repeating *repeating, const Sequence *values) {
  const HeapGame *game = heap_game_of(repeating->rules);
  while (repeating->n_marked < values->count) {
    Sequence before = {.at = values->at, .count = repeating->n_marked};
    guint64 n_moves = 0;
    if (!mark_takes(repeating, &before, game->cycle_start, game->cycle_start + game->cycle_length,
                    repeating->by_cycle[before.count % game->cycle_length], &n_moves))
      return FALSE;
    while (values->at[before.count] >= repeating->span)
      repeating->span *= 2;
    repeating->n_marked++;
    if (!effort_spend(repeating->effort, 1 + n_moves / MOVES_PER_NODE))
      return FALSE;
  }
  return TRUE;
}

gboolean repeating_run(Repeating *repeating, Sequence *values, guint64 end) {
  const HeapGame *game = heap_game_of(repeating->rules);
  guint start = game->cycle_start;
  if (!catch_up(repeating, values))
    return TRUE;
  while (values->count < end) {
    guint8 *by_cycle = repeating->by_cycle[values->count % game->cycle_length];
    guint64 n_moves = 0;
    /* An interrupted heap leaves only true marks, so it can simply be started again. */
    if (!mark_takes(repeating, values, start, start + game->cycle_length, by_cycle, &n_moves))
      break;
    memcpy(repeating->reached, by_cycle, repeating->span);
    if (!mark_takes(repeating, values, 0, start, repeating->reached, &n_moves))
      break;
    const guint8 *unreached = memchr(repeating->reached, 0, repeating->span + 1);
    guint value = (guint)(unreached - repeating->reached);
    if (value == VALUE_BOUND)
      return FALSE;
    if (value == repeating->span)
      repeating->span *= 2;
    values->at[values->count++] = (guint16)value;
    repeating->n_marked++;
    if (!effort_spend(repeating->effort, 1 + (n_moves + repeating->span / 32) / MOVES_PER_NODE))
      break;
  }
  return TRUE;
}
