#include "solve/search/cache.h"

/* A cache of this size is small enough not to be charged to the effort. */
#define INITIAL_ENTRIES 4096
#define GROWTH_FACTOR 16
/* A key may be in any entry of its bucket. The entries of a bucket run from newest to oldest. */
#define BUCKET_SIZE 4
/* The first stores in a new segment may each wait for the system to clear a huge page. */
#define SLOW_STORES 4096
#define NODES_PER_SLOW_STORE 2000

void cache_init(Cache *cache, Effort *effort) {
  *cache = (Cache){.effort = effort,
                   .segments = {{0, g_new0(CacheEntry, INITIAL_ENTRIES)}},
                   .n_segments = 1,
                   .n_entries = INITIAL_ENTRIES};
}

void cache_clear(Cache *cache) {
  memory_release(&cache->effort->memory, (cache->n_entries - INITIAL_ENTRIES) * sizeof(CacheEntry));
  for (guint i = 0; i < cache->n_segments; i++)
    g_free(cache->segments[i].entries);
}

static CacheEntry *bucket_of(const Cache *cache, PositionKey key) {
  /* Both sizes are powers of two, so the mask gives a multiple of BUCKET_SIZE within the table. */
  gsize index = key.high & (cache->n_entries - BUCKET_SIZE);
  const CacheSegment *segment = &cache->segments[cache->n_segments - 1];
  while (index < segment->first)
    segment--;
  return segment->entries + (index - segment->first);
}

Answer cache_lookup(const Cache *cache, PositionKey key) {
  const CacheEntry *bucket = bucket_of(cache, key);
  for (int i = 0; i < BUCKET_SIZE; i++)
    if (bucket[i].high == key.high && bucket[i].low == key.low >> 32)
      return bucket[i].stored - 1;
  return NO_ANSWER;
}

/* Adds an empty segment that brings the table to this size. Returns FALSE if memory is refused. */
static gboolean add_segment(Cache *cache, gsize n_entries) {
  gsize added_bytes = (n_entries - cache->n_entries) * sizeof(CacheEntry);
  if (n_entries * sizeof(CacheEntry) > cache->effort->memory.limit / 2 ||
      !memory_reserve(&cache->effort->memory, added_bytes))
    return FALSE;
  CacheEntry *entries = g_try_malloc0(added_bytes);
  if (entries == NULL) {
    memory_release(&cache->effort->memory, added_bytes);
    return FALSE;
  }
  cache->segments[cache->n_segments++] = (CacheSegment){cache->n_entries, entries};
  cache->n_entries = n_entries;
  return TRUE;
}

/* Grows by GROWTH_FACTOR, or by as much as memory allows. Most entries are then in the wrong
 * bucket, where they are never found and do no harm. Moving them, or even freeing a large table,
 * would take longer than a `stop` may wait, and the search soon finds them again. */
static void try_grow(Cache *cache) {
  cache->n_stores = 0;
  if (cache->n_segments == CACHE_MAX_SEGMENTS)
    return;
  gsize factor = GROWTH_FACTOR;
  while (factor > 1 && !add_segment(cache, cache->n_entries * factor))
    factor /= 2;
}

/* A loss costs more to prove than a win, so the entry to replace is the oldest that is not a loss.
 * If all are losses, it is the oldest. */
static int choose_victim(const CacheEntry *bucket) {
  for (int i = BUCKET_SIZE - 1; i >= 0; i--)
    if (bucket[i].stored != 1)
      return i;
  return BUCKET_SIZE - 1;
}

void cache_store(Cache *cache, PositionKey key, Answer answer) {
  if (++cache->n_stores > cache->n_entries / 2)
    try_grow(cache);
  if (cache->n_segments > 1 && cache->n_stores < SLOW_STORES)
    effort_watch_clock(cache->effort, NODES_PER_SLOW_STORE);
  CacheEntry *bucket = bucket_of(cache, key);
  memmove(bucket + 1, bucket, (gsize)choose_victim(bucket) * sizeof *bucket);
  bucket[0] = (CacheEntry){key.high, (guint32)(key.low >> 32), answer + 1};
}
