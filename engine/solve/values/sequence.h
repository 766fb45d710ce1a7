/* A number for each heap, such as its nim-value: a table, and beyond it a proven period. */
#pragma once

#include "solve/effort.h"

typedef struct {
  guint16 *at;
  guint64 count, capacity;
  guint64 period, preperiod; /* the period is 0 until one is proven */
} Sequence;

void sequence_clear(Sequence *sequence, Effort *effort);

/* Makes room for at least `count`. FALSE if the memory allowed is too little. */
gboolean sequence_reserve(Sequence *sequence, guint64 count, Effort *effort);

static inline gboolean sequence_covers(const Sequence *sequence, guint64 heap) {
  return heap < sequence->count || sequence->period > 0;
}

static inline guint sequence_get(const Sequence *sequence, guint64 heap) {
  if (heap >= sequence->count)
    heap = sequence->preperiod + (heap - sequence->preperiod) % sequence->period;
  return sequence->at[heap];
}

/* Looks for the least p such that each entry from `from` on equals the one p before it, never
 * reaching back to heap 0. The caller picks `from` so that a theorem makes this a proof. `tried` is
 * the last p ruled out, for going on later. FALSE if the effort ran out first. */
gboolean sequence_find_period(Sequence *sequence, guint64 from, guint64 *tried, Effort *effort);
