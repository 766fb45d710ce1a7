/* A model of a heap is a sum of smaller heaps that it can be shown to play like. A heap that has a
 * model takes the model's element, and needs no layer in the tower.
 *
 * Options are compared by their elements. A sum with the element x is a model of a heap if the heap
 * has every option that the sum has, and no option that is a rival of x (see monoid.h). For the
 * empty sum to be a model, a heap that has a move must also have a lost option. This is Plambeck
 * and Siegel's interpolation principle; engine/docs/misere-quotients.md has the proof. */
#pragma once

#include "solve/misere/monoid.h"

#define HEAP_SUM_MAX_HEAPS 10

/* A sum of heaps, as their sizes from the smallest to the largest. {0} is the empty sum. */
typedef struct {
  guint count;
  guint32 heaps[HEAP_SUM_MAX_HEAPS];
} HeapSum;

/* A store of sums that may serve as models, a few for each element of one monoid. */
typedef struct Models Models;

/* Returns a store that holds only the empty sum. It borrows the monoid. */
Models *models_new(const Monoid *monoid);
void models_free(Models *models);

/* Extends the stored sums with copies of a heap, which must be larger than those added before.
 * `element` is the heap's element, and `options` holds the elements of its options. If time runs
 * out or the work is stopped, fewer sums are stored, which is safe. */
void models_add_heap(Models *models, guint32 heap, guint element, const Bitset *options);

/* Returns a model of a heap whose options have these elements, and sets `element` to its element.
 * Returns NULL if no stored sum is one. The result is valid until the store changes. */
const HeapSum *models_find(const Models *models, const Bitset *options, guint *element);
