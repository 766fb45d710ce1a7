/* Counts, lists and samples the distinct positions of one shape. Positions that differ only in the
 * order of their heaps count as one, and are returned with the heaps in ascending order. */
#pragma once

#include "positions/sample.h"

/* How many positions have `shape.n_heaps` heaps of 0 to `shape.max`; `shape.min` is ignored. The
 * count is approximate if it is very large, and infinity if it does not fit in a double. */
double distinct_count(Shape shape);

/* Advances `position` to the next of those positions, in lexicographic order. Start with a position
 * that has no heaps. Returns FALSE after the last one. */
gboolean distinct_next(Shape shape, Position *position);

/* Draws positions at random, and never the same one twice. */
typedef struct DistinctSampler DistinctSampler;

/* The sampler borrows the solver, which must outlive it. The same seed gives the same positions. */
DistinctSampler *distinct_sampler_new(Solver *solver, Shape shape, guint64 seed);
void distinct_sampler_free(DistinctSampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DistinctSampler, distinct_sampler_free)

/* Draws a new position with the wanted outcome, or with any outcome if that is OUTCOME_UNKNOWN.
 * Finished games are returned only as a last resort. Returns FALSE if no more can be found. */
gboolean distinct_sampler_draw(DistinctSampler *sampler, Outcome wanted, Position *position);
