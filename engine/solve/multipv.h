/* Several moves of one position, each with what it leads to, best first. */
#pragma once

#include "solve/solver.h"

/* Replaces `lines`, an array of Verdict, by the best `count`. A verdict there says what comes of
 * making its move. `only` is an array of legal Move to choose among, or empty for all moves.
 * A finished game gives one line, without a move. */
void multipv_search(Solver *solver, const Position *position, guint count, const GArray *only,
                    GArray *lines);
