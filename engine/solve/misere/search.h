/* Misère play by search over the heaps as a multiset, with a table of what has been decided. The
 * quotient, as far as it is proven, decides the leaves. Normal-play values only order the moves. */
#pragma once

#include "solve/misere/quotient.h"
#include "solve/solver.h"

typedef struct Search Search;

/* Borrows all four. */
Search *search_new(const Rules *rules, Effort *effort, const Quotient *quotient,
                   const Sequence *values);
void search_free(Search *search);

/* For a position that is not over. `move` is set to a winning move after a win. If the outcome is
 * unknown it may be set to a good guess. */
Outcome search_run(Search *search, const Position *position, Move *move);
