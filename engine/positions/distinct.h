/* Distinct positions of one shape. Two that differ only in the order of their heaps count as one,
 * and are given with the heaps rising. */
#pragma once

#include "positions/sample.h"

/* How many there are, with heaps from 0; infinity if that passes a double. */
double distinct_count(Shape shape);

/* Steps through them all, from a position with no heaps. FALSE after the last. */
gboolean distinct_next(Shape shape, Position *position);

/* Draws them at random, none twice. */
typedef struct DistinctSampler DistinctSampler;

DistinctSampler *distinct_sampler_new(Solver *solver, Shape shape, guint64 seed);
void distinct_sampler_free(DistinctSampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DistinctSampler, distinct_sampler_free)

/* FALSE when no more with that outcome can be found. Finished games come only as a last resort. */
gboolean distinct_sampler_draw(DistinctSampler *sampler, Outcome wanted, Position *position);
