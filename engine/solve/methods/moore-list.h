/* The winning moves of Moore's Nim, in order. They can be past counting, so each is found bit by
 * bit, asking at every bit whether a lost position can still be reached. */
#pragma once

#include "solve/solver.h"

/* FALSE if the effort runs out, or more than 64 heaps hold anything. */
gboolean moore_list_winning(const Rules *rules, const Position *position, Effort *effort,
                            MoveVisitor visit, gpointer data);
