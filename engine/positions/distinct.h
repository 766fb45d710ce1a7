/* Distinct positions of one shape. Two that differ only in the order of their heaps count as one,
 * and are given with the heaps rising. */
#pragma once

#include "positions/sample.h"

/* How many there are, with heaps from 0; infinity if that passes a double. */
double collection_size(Shape shape);

/* Steps through them all, from a position with no heaps. FALSE after the last. */
gboolean collection_next(Shape shape, Position *position);

/* Draws them at random, none twice. */
typedef struct Collection Collection;

Collection *collection_new(Solver *solver, Shape shape, guint64 seed);
void collection_free(Collection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collection, collection_free)

/* FALSE when no more with that outcome can be found. Finished games come only as a last resort. */
gboolean collection_draw(Collection *collection, Outcome wanted, Position *position);
