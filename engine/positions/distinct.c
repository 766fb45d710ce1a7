#include "positions/distinct.h"

#include <math.h>

/* After this many failed draws in a row, few positions are left. The sampler then changes to a
 * sweep, which goes through all the positions in order. */
#define MAX_MISSES 1000

/* A sweep gives up after it has examined this many heaps without finding a position. */
#define MAX_SWEEP_HEAPS 50000000

struct DistinctSampler {
  Solver *solver;
  Shape shape;
  Random random;
  /* The hashes of the positions returned so far. A collision can make us skip a position, but never
   * repeat one. */
  GHashTable *seen;
  /* For each outcome, how far its sweep has come. A cursor has no heaps until its sweep begins. */
  Position sweep_cursors[3];
};

/* This is the number of multisets: the binomial coefficient C(max + n_heaps, n_heaps). */
double distinct_count(Shape shape) {
  double count = 1;
  for (gsize i = 1; i <= shape.n_heaps; i++)
    count = round(count * ((double)shape.max + (double)i) / (double)i);
  return count;
}

gboolean distinct_next(Shape shape, Position *position) {
  if (position->n_heaps == 0) {
    while (position->n_heaps < shape.n_heaps)
      position_add_heap(position, 0);
    return TRUE;
  }
  /* Add 1 to the last heap that is below the maximum, and give every later heap the same size. */
  gsize n_below_max = position->n_heaps;
  while (n_below_max > 0 && position->heaps[n_below_max - 1] == shape.max)
    n_below_max--;
  if (n_below_max == 0)
    return FALSE;
  guint64 size = position->heaps[n_below_max - 1] + 1;
  for (gsize i = n_below_max - 1; i < position->n_heaps; i++)
    position->heaps[i] = size;
  return TRUE;
}

DistinctSampler *distinct_sampler_new(Solver *solver, Shape shape, guint64 seed) {
  DistinctSampler *sampler = g_new0(DistinctSampler, 1);
  sampler->solver = solver;
  sampler->shape = shape;
  sampler->random.state = seed;
  sampler->seen = g_hash_table_new(NULL, NULL);
  return sampler;
}

void distinct_sampler_free(DistinctSampler *sampler) {
  g_hash_table_unref(sampler->seen);
  for (gsize i = 0; i < G_N_ELEMENTS(sampler->sweep_cursors); i++)
    position_clear(&sampler->sweep_cursors[i]);
  g_free(sampler);
}

/* Sorts the position and records it as seen. Returns FALSE if it had been seen before. */
static gboolean add_if_new(DistinctSampler *sampler, Position *position) {
  position_sort(position);
  Random hash = {0};
  for (gsize i = 0; i < position->n_heaps; i++)
    random_mix(&hash, position->heaps[i]);
  return g_hash_table_add(sampler->seen, GSIZE_TO_POINTER(random_next(&hash)));
}

/* Finds the next unseen position with the wanted outcome. Each heap is the maximum minus the
 * cursor's heap, so that the sweep goes from large heaps to small, and finished games come last. It
 * gives up at a position that the solver cannot decide. */
static gboolean sweep(DistinctSampler *sampler, Position *cursor, Outcome wanted,
                      Position *position) {
  Shape shape = sampler->shape;
  for (gsize work = 0; work < MAX_SWEEP_HEAPS && distinct_next(shape, cursor);
       work += shape.n_heaps) {
    position_reset(position);
    for (gsize i = shape.n_heaps; i-- > 0;)
      position_add_heap(position, shape.max - cursor->heaps[i]);
    rules_prepare_start(solver_rules(sampler->solver), position, NULL);
    if (wanted != OUTCOME_UNKNOWN) {
      Outcome outcome = solver_outcome(sampler->solver, position);
      if (outcome == OUTCOME_UNKNOWN)
        return FALSE;
      if (outcome != wanted)
        continue;
    }
    if (add_if_new(sampler, position))
      return TRUE;
  }
  return FALSE;
}

gboolean distinct_sampler_draw(DistinctSampler *sampler, Outcome wanted, Position *position) {
  Position *cursor = &sampler->sweep_cursors[wanted - OUTCOME_LOSS];
  gboolean is_sweeping = cursor->n_heaps > 0;
  for (guint misses = 0; !is_sweeping && misses < MAX_MISSES; misses++)
    if (sample_position(sampler->solver, sampler->shape, wanted, &sampler->random, position) &&
        add_if_new(sampler, position))
      return TRUE;
  return sweep(sampler, cursor, wanted, position);
}
