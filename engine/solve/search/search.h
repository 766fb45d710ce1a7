/* The one search. It goes depth first from a position of any game or sum, and keeps what it has
 * proven in a cache, so a question that was cut short goes on from there when it is asked again.
 *
 * An answer that is in the cache costs no effort. Otherwise a question fails if the effort runs
 * out, if the moves that wait fill a quarter of the memory, or if there are too many heaps. */
#pragma once

#include "solve/search/problem.h"
#include "solve/solver.h"

/* The most different sizes of independent heaps, and the most other heaps. A move costs a pass over
 * them, which the clock cannot interrupt. */
#define SEARCH_MAX_HEAPS 1000

typedef struct Search Search;

/* Borrows the effort. */
Search *search_new(Effort *effort);
void search_free(Search *search);

/* `move` may be NULL. Otherwise the game must not be over, and a win sets `move` to a winning move
 * in the part with the index `part`. */
Outcome search_outcome(Search *search, const SearchProblem *problem, guint *part, Move *move);

/* The nim-value. The problem must be one of normal play. */
gboolean search_value(Search *search, const SearchProblem *problem, guint *value);

/* How many plies best play lasts. */
gboolean search_length(Search *search, const SearchProblem *problem, guint *plies);
