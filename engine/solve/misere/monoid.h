/* The misère quotient of a tower's layers, as a finite commutative monoid.
 *
 * Two sums have the same element if no sum can be added to both so that one is lost and the other
 * won. Adding sums multiplies their elements. The elements are numbered from 0, which is the
 * identity and the element of the empty sum. A monoid never changes, and is reference counted. */
#pragma once

#include "solve/misere/tower.h"

#define MONOID_IDENTITY 0

typedef struct {
  guint order;       /* The number of elements. */
  guint16 *products; /* The multiplication table, row by row. */
  Bitset lost;       /* The elements of the sums that the player to move loses. */
  /* rivals[x] holds each y such that xz and yz are both lost for some z. No move leads from one
   * lost sum to another, so a game with the element x has no option that is a rival of x. */
  Bitset *rivals;
  Effort *effort; /* Borrowed. The monoid's memory is reserved from it. */
  gsize reserved_bytes;
} Monoid;

/* Returns a reference to the tower's monoid, or NULL if the effort or the memory ran out or the
 * tower became too large. Fills `layer_elements`, which must have room for one element a layer.
 *
 * `previous` is NULL, or the monoid of the same tower without its top layer. If that layer changes
 * nothing, the result is a new reference to `previous`. */
Monoid *monoid_from_tower(Tower *tower, Monoid *previous, guint16 *layer_elements, Effort *effort);

/* Returns a monoid with this multiplication table, which it takes over, and in which the element x
 * is lost if is_lost[x] is not 0. It has no `rivals`, so it serves for play but not for a
 * candidate. Returns NULL, and takes nothing over, if the memory allowed is too little. */
Monoid *monoid_from_products(guint order, guint16 *products, const guint16 *is_lost,
                             Effort *effort);

/* Add and drop a reference. Dropping the last frees the monoid, and returns its memory to the
 * effort. */
Monoid *monoid_ref(Monoid *monoid);
void monoid_unref(Monoid *monoid);

/* The element of a sum of two games with the elements `a` and `b`. Both must be below the order. */
static inline guint monoid_multiply(const Monoid *monoid, guint a, guint b) {
  return monoid->products[a * monoid->order + b];
}

/* Whether the player to move loses the sums that have this element. */
static inline gboolean monoid_is_lost(const Monoid *monoid, guint element) {
  return bitset_contains(&monoid->lost, element);
}

/* Whether any of `elements` is a rival of `element`. */
static inline gboolean monoid_has_rival(const Monoid *monoid, guint element,
                                        const Bitset *elements) {
  return bitset_intersects(elements, &monoid->rivals[element], monoid->order);
}
