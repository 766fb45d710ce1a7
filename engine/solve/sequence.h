/* A number for each heap size, such as its nim-value. It is stored as a table of the first heaps
 * and, once one is proven, a period that gives all the others. */
#pragma once

#include "solve/effort.h"

/* Start from {0}. The sequence owns its table, and the memory is charged to an Effort. */
typedef struct {
  guint16 *at; /* at[heap] is known for each heap below `count` */
  guint64 count, capacity;
  /* Every heap from `preperiod` on has the same number as the heap `period` above it. The period is
   * 0 until one is proven. */
  guint64 period, preperiod;
} Sequence;

/* Empties the sequence, and returns its memory to the `effort` that was charged for it. */
void sequence_clear(Sequence *sequence, Effort *effort);

/* Makes room for `count` entries in all, which may move the table. Returns FALSE, with nothing
 * changed, if the effort's limit or the system refuses the memory. */
gboolean sequence_reserve(Sequence *sequence, guint64 count, Effort *effort);

/* Whether the number for this heap is known. */
static inline gboolean sequence_covers(const Sequence *sequence, guint64 heap) {
  return heap < sequence->count || sequence->period > 0;
}

/* The sequence must cover the heap. */
static inline guint sequence_get(const Sequence *sequence, guint64 heap) {
  if (heap >= sequence->count)
    heap = sequence->preperiod + (heap - sequence->preperiod) % sequence->period;
  return sequence->at[heap];
}

/* Searches for the least p below `from` such that every entry from `from` on equals the entry p
 * before it. If there is one, it becomes the period, with the least preperiod that fits. The caller
 * must choose `from`, below the count, so that a theorem makes such a match a proof.
 *
 * `*ruled_out` is the largest p known to fail: pass 0 to start a search. Returns FALSE if the
 * effort ran out, and a call with the same `from` and `*ruled_out` then continues. Returns TRUE
 * when the search is complete, whether or not it found a period. */
gboolean sequence_find_period(Sequence *sequence, guint64 from, guint64 *ruled_out, Effort *effort);
