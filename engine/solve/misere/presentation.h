/* Writes a quotient out for people, as generators, a word for each element, and relations.
 *
 * The generators are called a, b, c, ... They are the elements of those heaps that are not products
 * of smaller heaps' elements. A word is a product of generators, such as "a b^2", or "1" for the
 * identity. In both functions the quotient must have a monoid. */
#pragma once

#include "solve/misere/quotient.h"
#include "solve/solver.h"

/* Returns a new array of strings, with each element's word at its index. */
GPtrArray *presentation_words(const Quotient *quotient);

/* Fills in all of the description but its status. This costs more than the words alone, because the
 * relations can be many. */
void presentation_describe(const Quotient *quotient, QuotientDescription *description);
