#include "solve/outcome-cache.h"

/* A cache of this size is small enough not to be charged to the effort. */
#define INITIAL_ENTRIES 4096
#define GROWTH_FACTOR 16
/* A key may be in any entry of its bucket. The entries of a bucket run from newest to oldest. */
#define BUCKET_SIZE 4
/* The first stores in a new segment may each wait for the system to clear a huge page. */
#define SLOW_STORES 4096
#define NODES_PER_SLOW_STORE 2000

enum { ENTRY_USED = 1, ENTRY_WON = 2, ENTRY_FLAGS = ENTRY_USED | ENTRY_WON };

void outcome_cache_init(OutcomeCache *cache, Effort *effort) {
  *cache = (OutcomeCache){.effort = effort,
                          .segments = {{0, g_new0(PositionKey, INITIAL_ENTRIES)}},
                          .n_segments = 1,
                          .n_entries = INITIAL_ENTRIES};
}

void outcome_cache_clear(OutcomeCache *cache) {
  effort_release_memory(cache->effort, (cache->n_entries - INITIAL_ENTRIES) * sizeof(PositionKey));
  for (guint i = 0; i < cache->n_segments; i++)
    g_free(cache->segments[i].entries);
}

static PositionKey *bucket_of(const OutcomeCache *cache, PositionKey key) {
  /* Both sizes are powers of two, so the mask gives a multiple of BUCKET_SIZE within the table. */
  gsize index = key.high & (cache->n_entries - BUCKET_SIZE);
  const CacheSegment *segment = &cache->segments[cache->n_segments - 1];
  while (index < segment->first)
    segment--;
  return segment->entries + (index - segment->first);
}

Outcome outcome_cache_lookup(const OutcomeCache *cache, PositionKey key) {
  const PositionKey *bucket = bucket_of(cache, key);
  /* With ENTRY_WON set on both sides, a used entry for this key matches whatever its outcome. */
  for (int i = 0; i < BUCKET_SIZE; i++)
    if (bucket[i].high == key.high && (bucket[i].low | ENTRY_WON) == (key.low | ENTRY_FLAGS))
      return (bucket[i].low & ENTRY_WON) ? OUTCOME_WIN : OUTCOME_LOSS;
  return OUTCOME_UNKNOWN;
}

/* Adds an empty segment that brings the table to this size. Returns FALSE if memory is refused. */
static gboolean add_segment(OutcomeCache *cache, gsize n_entries) {
  gsize added_bytes = (n_entries - cache->n_entries) * sizeof(PositionKey);
  if (n_entries * sizeof(PositionKey) > cache->effort->memory_limit / 2 ||
      !effort_reserve_memory(cache->effort, added_bytes))
    return FALSE;
  PositionKey *entries = g_try_malloc0(added_bytes);
  if (entries == NULL) {
    effort_release_memory(cache->effort, added_bytes);
    return FALSE;
  }
  cache->segments[cache->n_segments++] = (CacheSegment){cache->n_entries, entries};
  cache->n_entries = n_entries;
  return TRUE;
}

/* Grows by GROWTH_FACTOR, or by as much as memory allows. Most entries are then in the wrong
 * bucket, where they are never found and do no harm. Moving them, or even freeing a large table,
 * would take longer than a `stop` may wait, and the search soon finds them again. */
static void try_grow(OutcomeCache *cache) {
  cache->n_stores = 0;
  if (cache->n_segments == OUTCOME_CACHE_MAX_SEGMENTS)
    return;
  gsize factor = GROWTH_FACTOR;
  while (factor > 1 && !add_segment(cache, cache->n_entries * factor))
    factor /= 2;
}

/* A loss costs more to prove than a win, so the entry to replace is the oldest that is not a loss.
 * If all are losses, it is the oldest. */
static int choose_victim(const PositionKey *bucket) {
  for (int i = BUCKET_SIZE - 1; i >= 0; i--) {
    gboolean is_loss = (bucket[i].low & ENTRY_FLAGS) == ENTRY_USED;
    if (!is_loss)
      return i;
  }
  return BUCKET_SIZE - 1;
}

void outcome_cache_store(OutcomeCache *cache, PositionKey key, Outcome outcome) {
  if (++cache->n_stores > cache->n_entries / 2)
    try_grow(cache);
  if (cache->n_segments > 1 && cache->n_stores < SLOW_STORES)
    effort_watch_clock(cache->effort, NODES_PER_SLOW_STORE);
  PositionKey *bucket = bucket_of(cache, key);
  memmove(bucket + 1, bucket, (gsize)choose_victim(bucket) * sizeof *bucket);
  guint64 flags = outcome == OUTCOME_WIN ? ENTRY_USED | ENTRY_WON : ENTRY_USED;
  bucket[0] = (PositionKey){key.high, (key.low & ~(guint64)ENTRY_FLAGS) | flags};
}
