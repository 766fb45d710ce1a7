#include "positions/distinct.h"

#include <math.h>

/* After this many misses in a row, few positions are left, and a sweep finds them faster. */
#define MOST_MISSES 1000
/* A sweep gives up after looking at this many heaps in vain. */
#define SWEEP_PATIENCE 50000000

struct DistinctSampler {
  Solver *solver;
  Shape shape;
  Random random;
  GHashTable *seen;   /* of hashes: a collision passes over a position, and never repeats one */
  Position sweeps[3]; /* how far each has come, by outcome */
};

double distinct_count(Shape shape) {
  double size = 1;
  for (gsize i = 1; i <= shape.n_heaps; i++)
    size = round(size * ((double)shape.max + (double)i) / (double)i);
  return size;
}

gboolean distinct_next(Shape shape, Position *position) {
  if (position->n_heaps == 0) {
    while (position->n_heaps < shape.n_heaps)
      position_add_heap(position, 0);
    return TRUE;
  }
  gsize rising = position->n_heaps;
  while (rising > 0 && position->heaps[rising - 1] == shape.max)
    rising--;
  if (rising == 0)
    return FALSE;
  guint64 size = position->heaps[rising - 1] + 1;
  for (gsize i = rising - 1; i < position->n_heaps; i++)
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
  for (gsize i = 0; i < G_N_ELEMENTS(sampler->sweeps); i++)
    position_clear(&sampler->sweeps[i]);
  g_free(sampler);
}

static gboolean add_if_new(DistinctSampler *sampler, Position *position) {
  position_sort(position);
  Random hash = {0};
  for (gsize i = 0; i < position->n_heaps; i++)
    random_mix(&hash, position->heaps[i]);
  return g_hash_table_add(sampler->seen, GSIZE_TO_POINTER(random_next(&hash)));
}

/* From the largest heaps down, so that finished games come last. */
static gboolean sweep(DistinctSampler *sampler, Position *cursor, Outcome wanted,
                      Position *position) {
  Shape shape = sampler->shape;
  for (gsize work = 0; work < SWEEP_PATIENCE && distinct_next(shape, cursor);
       work += shape.n_heaps) {
    position_reset(position);
    for (gsize i = shape.n_heaps; i-- > 0;)
      position_add_heap(position, shape.max - cursor->heaps[i]);
    rules_prepare_start(solver_rules(sampler->solver), position, NULL);
    Outcome outcome =
        wanted != OUTCOME_UNKNOWN ? solver_outcome(sampler->solver, position) : wanted;
    if (outcome == OUTCOME_UNKNOWN && wanted != outcome)
      return FALSE;
    if (outcome == wanted && add_if_new(sampler, position))
      return TRUE;
  }
  return FALSE;
}

gboolean distinct_sampler_draw(DistinctSampler *sampler, Outcome wanted, Position *position) {
  Position *cursor = &sampler->sweeps[wanted - OUTCOME_LOSS];
  for (guint miss = 0; miss < MOST_MISSES && cursor->n_heaps == 0; miss++)
    if (sample_position(sampler->solver, sampler->shape, wanted, &sampler->random, position) &&
        add_if_new(sampler, position))
      return TRUE;
  return sweep(sampler, cursor, wanted, position);
}
