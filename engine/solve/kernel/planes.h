/* The plane of a value has one bit for each recent heap, which is set if the heap has that value.
 * Planes are kept only for the most frequent values, and are numbered from the fullest. They are
 * drawn in blocks of BATCH_SIZE heaps, which start at multiples of that. */
#pragma once

#include "solve/kernel/candidates.h"

#define LANE_WORDS (BATCH_SIZE / 64)
#define MAX_PLANES 64

/* One bit for each heap of a block: the heap in lane i has bit i % 8 of byte i / 8. The compiler
 * turns operators on this type into vector instructions. */
typedef guint64 Lanes __attribute__((vector_size(BATCH_SIZE / 8)));

/* Only the functions below may change this. It must be aligned as Lanes is, and start zeroed. */
typedef struct {
  /* For the latest block, the lanes that have each value. Only the first `n_used` can have any. */
  Lanes lanes_of_value[CANDIDATE_VALUE_BOUND];
  guint n_used;

  guint count, capacity;
  guint values[MAX_PLANES];
  guint reach; /* how far before the latest block they go back; it is below half of the heap */
  guint8 *bytes;
  guint64 base, n_drawn; /* they hold the heaps from `base` to `n_drawn - 1`, if that is above 0 */
} Planes;

/* Frees what the planes hold, but not `planes` itself. */
void planes_clear(Planes *planes);

/* Draws every heap below `end`, which must be in the block of `view->count`, or at its end. */
void planes_draw(Planes *planes, const View *view, guint64 end);

/* Must be called if the values from `heap` on were wrong, and with 0 if the view jumps. */
void planes_forget_from(Planes *planes, guint64 heap);

/* Where the Lanes of this plane are, for the block that `heap` is in. */
const guint8 *planes_at(const Planes *planes, guint index, guint64 heap);

/* What to add to planes_at() to get the bits that are `distance` heaps earlier, for a distance up
 * to the reach. They are not aligned. */
gint32 planes_offset(guint distance);

/* The bytes that are allocated at present. */
gsize planes_memory(const Planes *planes);
