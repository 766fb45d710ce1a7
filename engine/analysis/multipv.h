/* Ranks several moves of one position, for the MultiPV option and for `go searchmoves`. As in chess
 * engines, a "line" is one move together with what it leads to. */
#pragma once

#include "analysis/choice.h"

/* Replaces the contents of `lines`, an array of Verdict, by at most `count` lines, best first. Each
 * gives the outcome for the side to move if it makes that line's move. If the best line has no
 * length in plies, only a line that ends the game has one.
 *
 * `only` is an array of legal Move to choose among, or is empty to allow all moves. If a position
 * has very many moves, only some thousands are considered, the winning ones first. A finished game
 * gives one line with no move. The caller owns both arrays. */
void multipv_search(Solver *solver, const Position *position, guint count, const GArray *only,
                    Lengths lengths, GArray *lines);
