/* A lasso is an infinite sequence that repeats from some point on, stored as a prefix followed by
 * one turn of the cycle. The items {7, 4, 5} with a cycle_start of 1 mean 7, 4, 5, 4, 5, 4, ... */
#pragma once

#include <glib.h>

#define LASSO_MAX_LENGTH 512

/* A copy on the heap need be only lasso_bytes long. */
typedef struct {
  guint16 length;      /* The number of items stored. */
  guint16 cycle_start; /* After the last item, the sequence goes on from this index. */
  guint16 items[LASSO_MAX_LENGTH];
} Lasso;

/* The number of items in the cycle, which is at least 1. */
static inline guint lasso_period(const Lasso *lasso) {
  return (guint)(lasso->length - lasso->cycle_start);
}

/* The term of the infinite sequence at any index. */
static inline guint lasso_get(const Lasso *lasso, guint index) {
  if (index >= lasso->length)
    index = lasso->cycle_start + (index - lasso->cycle_start) % lasso_period(lasso);
  return lasso->items[index];
}

/* The size of the part of the structure that is in use. */
static inline gsize lasso_bytes(const Lasso *lasso) {
  return G_STRUCT_OFFSET(Lasso, items) + lasso->length * sizeof *lasso->items;
}

/* Rewrites the lasso with the shortest cycle and the shortest prefix that give the same sequence.
 * Two normalized lassos are equal exactly when their sequences are. */
void lasso_normalize(Lasso *lasso);

/* The functions for a GHashTable whose keys are normalized lassos. */
guint lasso_hash(gconstpointer data);
gboolean lasso_equal(gconstpointer a, gconstpointer b);

/* How several lassos repeat together: from the index `start` on, each repeats every `period` terms.
 * Begin with {.start = 0, .period = 1}, which describes no lassos at all. */
typedef struct {
  guint start, period;
} CommonCycle;

/* Extends the cycle to one more lasso, by taking the later start and the least common multiple of
 * the periods. So that it cannot overflow, the period stops growing once it has passed
 * LASSO_MAX_LENGTH squared. It is then not exact, but is too long for any lasso to hold. */
static inline void common_cycle_include(CommonCycle *cycle, const Lasso *lasso) {
  guint period = lasso_period(lasso), step = cycle->period;
  cycle->start = MAX(cycle->start, lasso->cycle_start);
  while (period > 1 && cycle->period % period != 0 &&
         cycle->period <= LASSO_MAX_LENGTH * LASSO_MAX_LENGTH)
    cycle->period += step;
}
