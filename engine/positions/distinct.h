/* Counts, lists and samples distinct positions. Equivalent positions count as one, and are returned
 * in their canonical form (see rules_canonicalize), which in most games is ascending order. In a
 * shape with a board, however, each heap keeps its place, and every order counts. */
#pragma once

#include "positions/exclusion.h"
#include "positions/sample.h"

/* How many positions have this shape. The count is approximate if it is very large, and infinity if
 * it does not fit in a double. It may be too high where the order of the heaps matters. */
double distinct_count(Shape shape);

/* Advances `cursor` to the next heaps of this shape, in lexicographic order. Start with a cursor
 * that has no heaps. Returns FALSE after the last. */
gboolean distinct_next(Shape shape, Position *cursor);

/* Makes a position from a cursor. Returns FALSE if it is not legal, or if it is equivalent to
 * another in the listing, which stands for both. */
gboolean distinct_make_position(const Rules *rules, Shape shape, const Position *cursor,
                                Position *position);

/* Draws positions at random, and never the same one twice. */
typedef struct DistinctSampler DistinctSampler;

/* The work that a sampler may spend on finding outcomes. It is counted in nodes and not in time, so
 * that a seed gives the same positions on a busy machine. */
typedef struct {
  guint64 nodes;     /* For each candidate. */
  gboolean may_skip; /* Whether the draw goes on after a candidate that needs more. */
} SamplerLimits;

typedef enum {
  DRAW_FOUND,
  DRAW_NONE_LEFT, /* No more positions with that outcome were found. */
  DRAW_TOO_HARD,  /* Too many candidates could not be solved. */
  DRAW_STOPPED,   /* The solver's effort was told to stop. */
} DrawStatus;

/* The positions have from `shape.n_heaps` to `max_heaps` heaps. The sampler borrows the solver and
 * the games that it must not draw, and sets the limits of the solver's effort. The same arguments
 * give the same positions. */
DistinctSampler *distinct_sampler_new(Solver *solver, Shape shape, gsize max_heaps,
                                      Exclusion *excluded, SamplerLimits limits, guint64 seed);
void distinct_sampler_free(DistinctSampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DistinctSampler, distinct_sampler_free)

/* Draws a new position with the wanted outcome, or with any outcome if that is OUTCOME_UNKNOWN.
 * Each number of heaps that still has such positions is equally likely. Among the positions with
 * that many heaps, finished games are returned only as a last resort. */
DrawStatus distinct_sampler_draw(DistinctSampler *sampler, Outcome wanted, Position *position);

/* How many candidates have been skipped so far because they could not be solved. */
guint64 distinct_sampler_skipped(const DistinctSampler *sampler);
