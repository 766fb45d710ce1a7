#include "solve/sequence.h"

#include <string.h>

#define STEPS_PER_NODE 32
/* A match can be millions of entries long, so it is compared in blocks of this many. */
#define BLOCK_SIZE 256
#define PREFIX_SIZE 8

void sequence_clear(Sequence *sequence, Effort *effort) {
  memory_release(&effort->memory, sequence->capacity * sizeof *sequence->at);
  g_free(sequence->at);
  *sequence = (Sequence){0};
}

gboolean sequence_reserve(Sequence *sequence, guint64 count, Effort *effort) {
  if (count <= sequence->capacity)
    return TRUE;
  gsize added = (count - sequence->capacity) * sizeof *sequence->at;
  if (!memory_reserve(&effort->memory, added))
    return FALSE;
  guint16 *grown = g_try_renew(guint16, sequence->at, count);
  if (grown == NULL) {
    memory_release(&effort->memory, added);
    return FALSE;
  }
  sequence->at = grown;
  sequence->capacity = count;
  return TRUE;
}

/* Two heaps whose entries differ. No period can map one onto the other, and since one of them is
 * likely to be an exception to a pattern, they make a quick test of other periods too. */
typedef struct {
  guint64 earlier, later;
} Mismatch;

/* Whether `period` fails at either heap of the mismatch. Both comparisons are among those that
 * find_mismatch() would make, so this never rejects a true period. */
static gboolean fails_at(const Sequence *sequence, guint64 from, guint64 period, Mismatch known) {
  const guint16 *at = sequence->at;
  if (at[known.later] != at[known.later - period])
    return TRUE;
  guint64 heap = known.earlier + period;
  return heap >= from && heap < sequence->count && at[heap] != at[known.earlier];
}

/* Whether the block of entries that starts at `heap` is repeated `period` later. */
static gboolean block_repeats(const Sequence *sequence, guint64 heap, guint64 period) {
  const guint16 *block = sequence->at + heap;
  return block[0] == block[period] &&
         memcmp(block, block + period, BLOCK_SIZE * sizeof *block) == 0;
}

/* The first heap from `from` on whose entry differs from the one `period` before it, or the count
 * if there is none. */
static guint64 find_mismatch(const Sequence *sequence, guint64 from, guint64 period) {
  guint64 heap = from;
  while (heap + BLOCK_SIZE <= sequence->count && block_repeats(sequence, heap - period, period))
    heap += BLOCK_SIZE;
  while (heap < sequence->count && sequence->at[heap] == sequence->at[heap - period])
    heap++;
  return heap;
}

/* The least heap from which the entries repeat, given that they do from `heap` on. */
static guint64 find_preperiod(const Sequence *sequence, guint64 heap, guint64 period) {
  while (heap >= BLOCK_SIZE && block_repeats(sequence, heap - BLOCK_SIZE, period))
    heap -= BLOCK_SIZE;
  while (heap > 0 && sequence->at[heap - 1] == sequence->at[heap - 1 + period])
    heap--;
  return heap;
}

/* The first period from `period` to `last` under which the PREFIX_SIZE entries from `from` on
 * repeat, or `last` if there is none. This is all that most periods need, and it is quick. */
static guint64 skip_periods(const Sequence *sequence, guint64 from, guint64 period, guint64 last) {
  if (from + PREFIX_SIZE > sequence->count)
    return period;
  const guint16 *prefix = sequence->at + from;
  while (period < last && memcmp(prefix, prefix - period, PREFIX_SIZE * sizeof *prefix) != 0)
    period++;
  return period;
}

/* Tries each period in turn. Invariant: every period up to *ruled_out has a mismatch.
 *
 * Most periods fail within a few entries. But if the entries have period 12 apart from one late
 * exception, then 12, 24, 36, ... all match as far as that exception, and the search would take
 * quadratic time. So the mismatch that ended the last long match is tried first: once 12 has failed
 * at the exception, each of its multiples fails there in one step. */
gboolean sequence_find_period(Sequence *sequence, guint64 from, guint64 *ruled_out,
                              Effort *effort) {
  Mismatch known = {.earlier = 0, .later = from}; /* a harmless guess, until one is found */
  for (; *ruled_out + 1 < from; ++*ruled_out) {
    guint64 period = *ruled_out + 1;
    if (period % STEPS_PER_NODE == 0 && !effort_spend(effort, 1))
      return FALSE;
    period = skip_periods(sequence, from, period, MIN(period | (STEPS_PER_NODE - 1), from - 1));
    *ruled_out = period - 1;
    if (fails_at(sequence, from, period, known))
      continue;
    guint64 heap = find_mismatch(sequence, from, period);
    if (heap == sequence->count) {
      sequence->period = period;
      sequence->preperiod = find_preperiod(sequence, from - period, period);
      break;
    }
    if (heap - from > STEPS_PER_NODE) {
      known = (Mismatch){.earlier = heap - period, .later = heap};
      effort_spend(effort, (heap - from) / STEPS_PER_NODE);
    }
  }
  return TRUE;
}
