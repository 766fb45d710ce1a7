/* Decides misère positions of a heap game by depth-first search, for heaps that the quotient does
 * not cover. A line of play ends as soon as the quotient covers all its heaps. Nim-values, which
 * are for normal play, only choose which moves to try first. */
#pragma once

#include "solve/misere/quotient.h"
#include "solve/solver.h"

typedef struct Search Search;

/* The search borrows all four arguments. The quotient and the values may grow between runs. */
Search *search_new(const Rules *rules, Effort *effort, const Quotient *quotient,
                   const Sequence *values);
void search_free(Search *search);

/* Decides a position in which the game is not over. After a win, `move` is a winning move.
 *
 * The outcome is unknown if the effort ran out, or if the position has too many different heaps or
 * a line is too long. `move` may then be set to a guess. Later runs reuse what this one decided. */
Outcome search_run(Search *search, const Position *position, Move *move);
