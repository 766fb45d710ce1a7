/* The misère quotient of a heap game, computed heap by heap from the rules. It gives each heap an
 * element of a monoid, such that a position is lost exactly when the product of its heaps' elements
 * is. engine/docs/misere-quotients.md explains the construction and why it is correct. */
#pragma once

#include "game/rules.h"
#include "solve/misere/monoid.h"
#include "solve/saved/store.h"
#include "solve/sequence.h"

typedef struct Candidate Candidate;

/* Callers may read the first three fields. The monoid and the elements are always proven, for every
 * sum of the heaps that `elements` covers. Extending the quotient may replace both. */
typedef struct {
  Monoid *monoid;     /* NULL until heap 0 is covered. */
  Sequence elements;  /* Each heap's element. With a period, it covers every heap. */
  gboolean too_large; /* It has reached a limit on size or memory, and will grow no further. */

  Candidate *candidate; /* The unproven work in progress, which is private to quotient.c. */

  Store *store; /* The saved tables, or NULL if there are none. */
  guint64
      max_saved_heap;  /* A saved quotient that goes further is not used. Callers may lower it. */
  gboolean has_loaded; /* The saved quotient has been looked for. */
  guint64 n_saved;     /* How many heaps the quotient had when it was last saved or loaded. */
} Quotient;

/* The quotient borrows the rules and the effort. */
void quotient_init(Quotient *quotient, const Rules *rules, Effort *effort);
void quotient_clear(Quotient *quotient);

/* Works until every heap up to `heap` is covered, and returns TRUE. Returns FALSE if the quotient
 * is too large, or if the effort ran out, in which case a later call carries on from there. */
gboolean quotient_extend_to(Quotient *quotient, guint64 heap);

/* The product of the heaps' elements. The quotient must cover all the heaps. */
guint quotient_element(const Quotient *quotient, const Position *position);
