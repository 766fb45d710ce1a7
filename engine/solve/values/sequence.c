#include "solve/values/sequence.h"

#define STEPS_PER_NODE 32

void sequence_clear(Sequence *sequence, Effort *effort) {
  effort_release_memory(effort, sequence->capacity * sizeof *sequence->at);
  g_free(sequence->at);
  *sequence = (Sequence){0};
}

gboolean sequence_reserve(Sequence *sequence, guint64 count, Effort *effort) {
  if (count <= sequence->capacity)
    return TRUE;
  gsize added = (count - sequence->capacity) * sizeof *sequence->at;
  if (!effort_reserve_memory(effort, added))
    return FALSE;
  guint16 *grown = g_try_renew(guint16, sequence->at, count);
  if (grown == NULL) {
    effort_release_memory(effort, added);
    return FALSE;
  }
  sequence->at = grown;
  sequence->capacity = count;
  return TRUE;
}

gboolean sequence_find_period(Sequence *sequence, guint64 from, guint64 *tried, Effort *effort) {
  const guint16 *at = sequence->at;
  /* Nearly periodic values would make this quadratic. So the two entries that broke the last long
   * match are tried first. */
  guint64 later = from, earlier = 0;
  for (guint64 period = *tried + 1; period < from; period = ++*tried + 1) {
    if (period % STEPS_PER_NODE == 0 && !effort_spend(effort, 1))
      return FALSE;
    guint64 echo = earlier + period;
    if (at[later] != at[later - period] ||
        (echo >= from && echo < sequence->count && at[echo] != at[earlier]))
      continue;
    guint64 heap = from;
    while (heap < sequence->count && at[heap] == at[heap - period])
      heap++;
    if (heap == sequence->count) {
      for (heap = from - period; heap > 0 && at[heap - 1] == at[heap - 1 + period];)
        heap--;
      sequence->period = period;
      sequence->preperiod = heap;
      break;
    }
    if (heap - from > STEPS_PER_NODE) {
      later = heap;
      earlier = heap - period;
      effort_spend(effort, (heap - from) / STEPS_PER_NODE);
    }
  }
  return TRUE;
}
