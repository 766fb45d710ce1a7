/* A finite commutative monoid with some elements marked as lost. Element 0 is the identity. */
#pragma once

#include "solve/misere/tower.h"

typedef struct {
  guint order;
  guint16 *products;
  Bits lost;
  Bits *rivals; /* of x: the y for which some xz and yz are both lost, so that x cannot move to y */
  Effort *effort;
  gsize bytes;
} Monoid;

/* The quotient of the tower's sums: two are one element when they shift the lost set alike. Sets
 * `layers`, to free, to each layer's element. `smaller` is returned again, with a new reference, if
 * it is from the same tower less its top layer and nothing has changed. NULL if the effort or the
 * memory ran out. */
Monoid *monoid_of_tower(Tower *tower, Monoid *smaller, guint16 **layers, Effort *effort);

Monoid *monoid_ref(Monoid *monoid);
void monoid_unref(Monoid *monoid);

static inline guint monoid_times(const Monoid *monoid, guint a, guint b) {
  return monoid->products[a * monoid->order + b];
}
