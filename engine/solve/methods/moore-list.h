/* Lists the winning moves of Moore's Nim. A position can have far too many moves to try each, so
 * the new size of a heap is chosen one binary digit at a time, and a choice is followed only if a
 * lost position can still be reached. */
#pragma once

#include "solve/solver.h"

/* The usual `trial_nodes`. Below it, the node counts that clients see are those of 0.1.0. */
#define MOORE_TRIAL_NODES (200 * NODES_PER_MS)

/* Visits the winning moves in order, until the visitor returns FALSE. Returns FALSE if the effort
 * runs out, or if more than 64 heaps are not empty; some moves may then not have been visited.
 * After `trial_nodes` it changes from a simple search to one that copes with many heaps. */
gboolean moore_list_winning(const Rules *rules, const Position *position, Effort *effort,
                            guint64 trial_nodes, MoveVisitor visit, gpointer data);
