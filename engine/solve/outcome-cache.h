/* The transposition table of a search: the outcomes of positions that it has decided. It
 * may forget any entry. It grows on demand, to at most half of the effort's memory limit. */
#pragma once

#include "solve/solver.h"

/* A position's hash. The cache keeps 126 of its bits, so two positions are confused far less often
 * than hardware fails. */
typedef struct {
  guint64 high, low;
} PositionKey;

/* The table grows by adding a segment, and can do so this often. */
#define OUTCOME_CACHE_MAX_SEGMENTS 16

/* The entries of the table from index `first` on, up to the next segment. */
typedef struct {
  gsize first;
  PositionKey *entries; /* The two lowest bits of each `low` are replaced by flags. */
} CacheSegment;

/* The fields are private. */
typedef struct {
  Effort *effort;
  CacheSegment segments[OUTCOME_CACHE_MAX_SEGMENTS];
  guint n_segments;
  gsize n_entries; /* A power of two. */
  gsize n_stores;  /* The number of stores since the last attempt to grow. */
} OutcomeCache;

/* The cache borrows the effort. */
void outcome_cache_init(OutcomeCache *cache, Effort *effort);
void outcome_cache_clear(OutcomeCache *cache);

/* Returns OUTCOME_UNKNOWN if the position is not in the cache. */
Outcome outcome_cache_lookup(const OutcomeCache *cache, PositionKey key);

/* The outcome must be a win or a loss. */
void outcome_cache_store(OutcomeCache *cache, PositionKey key, Outcome outcome);
