/* The misère quotient of a heap game (Plambeck and Siegel), grown heap by heap from the rules. A
 * sum of heaps is lost exactly when the product of their elements is. */
#pragma once

#include "solve/misere/models.h"
#include "solve/solver.h"
#include "solve/values/sequence.h"

typedef struct Candidate Candidate;

struct Quotient {
  /* What is proven, for every sum of the heaps that `elements` knows: */
  Monoid *monoid; /* NULL until anything is */
  Sequence elements;

  gboolean stuck; /* it can grow no further */
  Candidate *candidate;
};

/* Borrows the rules and the effort. */
void quotient_init(Quotient *quotient, const Rules *rules, Effort *effort);
void quotient_clear(Quotient *quotient);

/* TRUE once every heap up to `heap` has its element. */
gboolean quotient_extend_to(Quotient *quotient, guint64 heap);

/* Of heaps that it has reached. */
guint quotient_element(const Quotient *quotient, const Position *position);
