/* Questions about one part by itself. They go to its game's method, and to the search where that
 * has no answer. Moves are given as moves in the whole position. */
#pragma once

#include "solve/sum/parts.h"

/* The next three are for a part that is one component, or whose method has `each_winning_move`.
 * They are as in solver.h, and follow the solver's convention. */
void alone_solve(Solver *solver, const Part *part, Verdict *verdict);
Outcome alone_outcome(Solver *solver, const Part *part);
gboolean alone_each_winning_move(Solver *solver, const Part *part, MoveVisitor visit,
                                 gpointer data);

/* The next two are for a part that is one component, and are as in a Method. */
gboolean alone_value(Solver *solver, const Part *part, UInt128 *value);
gboolean alone_each_move_to_value(Solver *solver, const Part *part, guint64 value,
                                  MoveVisitor visit, gpointer data);
