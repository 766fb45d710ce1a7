/* Lists the winning moves of Moore's Nim. A position can have far too many moves to try each, so
 * the new size of a heap is chosen one binary digit at a time, and a choice is followed only if a
 * lost position can still be reached. */
#pragma once

#include "solve/solver.h"

/* Visits the winning moves in order. Returns FALSE if the visitor or the effort stopped it, or if
 * more than 64 heaps are not empty. */
gboolean moore_list_winning(const Rules *rules, const Position *position, Effort *effort,
                            MoveVisitor visit, gpointer data);
