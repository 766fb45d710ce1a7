/* The search's transposition table: the answers that it has proven. It may forget any of them. It
 * grows on demand, to at most half of the memory limit. */
#pragma once

#include "solve/effort.h"

/* A position's hash. The cache keeps 96 of its bits, so two positions are confused far less often
 * than hardware fails. */
typedef struct {
  guint64 high, low;
} PositionKey;

/* An outcome, a value or a length. An answer of 0 is a loss, which costs most to prove. */
typedef guint32 Answer;
#define NO_ANSWER G_MAXUINT32

/* The table grows by adding a segment, and can do so this often. */
#define CACHE_MAX_SEGMENTS 16

typedef struct {
  guint64 high;
  guint32 low;
  guint32 stored; /* The answer plus 1, so that 0 is an empty entry. */
} CacheEntry;

/* The entries of the table from index `first` on, up to the next segment. */
typedef struct {
  gsize first;
  CacheEntry *entries;
} CacheSegment;

/* The fields are private. */
typedef struct {
  Effort *effort;
  CacheSegment segments[CACHE_MAX_SEGMENTS];
  guint n_segments;
  gsize n_entries; /* A power of two. */
  gsize n_stores;  /* The number of stores since the last attempt to grow. */
} Cache;

/* The cache borrows the effort. */
void cache_init(Cache *cache, Effort *effort);
void cache_clear(Cache *cache);

Answer cache_lookup(const Cache *cache, PositionKey key);
void cache_store(Cache *cache, PositionKey key, Answer answer);
