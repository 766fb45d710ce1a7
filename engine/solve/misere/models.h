/* Sums of known heaps that a new heap can be shown to play like. If a sum has the element x, and a
 * heap has every option that the sum has and none that is a rival of x, then the heap is x too and
 * the quotient stays as it is (Plambeck and Siegel's interpolation principle). */
#pragma once

#include "solve/misere/monoid.h"

#define SUM_MOST_HEAPS 10

typedef struct {
  guint count;
  guint32 heaps[SUM_MOST_HEAPS];
} Sum;

typedef struct Models Models;

/* Starts with the empty sum alone. Borrows the monoid. */
Models *models_new(const Monoid *monoid);
void models_free(Models *models);

/* Adds the sums that have copies of this heap, keeping for each element those with fewest options.
 */
void models_add(Models *models, guint32 heap, guint element, const Bits *options);

/* A sum that a heap with these options plays like, or NULL. */
const Sum *models_find(const Models *models, const Bits *options, guint *element);
