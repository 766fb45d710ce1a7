/* The general search decides a position of any game, in normal or misère play, from its rules
 * alone. It is a depth-first search that caches outcomes, so later questions reuse its work.
 *
 * It answers "unknown" if the effort runs out, if a position has more than SEARCH_MAX_HEAPS heaps,
 * or if the moves that wait to be tried fill a quarter of the memory limit. */
#pragma once

#include "solve/solver.h"

/* One move costs a pass over the heaps and perhaps a sort, which the clock cannot interrupt. */
#define SEARCH_MAX_HEAPS 1000

typedef struct GeneralSearch GeneralSearch;

/* Visits moves that are likely to win. They are tried first, and nothing is concluded from them. */
typedef gboolean (*MoveHints)(Solver *solver, const Position *position, MoveVisitor visit,
                              gpointer data);

/* The search borrows the solver, for its rules and its effort. `hints` may be NULL. */
GeneralSearch *general_search_new(Solver *solver, MoveHints hints);
void general_search_free(GeneralSearch *search);

/* Decides a position. `move` may be NULL. Otherwise a win sets it, unless the game is over. */
Outcome general_search_decide(GeneralSearch *search, const Position *position, Move *move);

/* Picks a move in a position that could not be decided, in a fraction of a millisecond and without
 * spending effort. Leaves `move` alone if all the moves that it looks at are known to lose. */
void general_search_guess(GeneralSearch *search, const Position *position, Move *move);
