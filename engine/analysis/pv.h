/* Extends one move into a principal variation (PV): the moves that follow when both sides play
 * their best. */
#pragma once

#include "solve/solver.h"

/* Appends up to `max_moves` moves that follow `line->move`, each after a space. `line` is a verdict
 * on playing that move in `position`, as multipv_search gives.
 *
 * Only proven moves are appended: the winner's keep the win, and the loser's are those that
 * choice.h picks. So the variation ends early with the game, with the solver's effort, or where an
 * outcome is unknown. */
void pv_write_continuation(Solver *solver, const Position *position, const Verdict *line,
                           guint max_moves, GString *out);
