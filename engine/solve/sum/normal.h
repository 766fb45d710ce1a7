/* Normal play in a sum: a position is lost exactly when its components' values XOR to 0. The
 * functions are as in solver.h, and need a position in which the game is not over. */
#pragma once

#include "solve/sum/parts.h"

/* `move` may be NULL. Otherwise it has no takes, and a win sets it. */
Outcome normal_solve(const Parts *parts, Move *move);

gboolean normal_each_winning_move(const Parts *parts, MoveVisitor visit, gpointer data);
void normal_each_cheap_win(const Parts *parts, MoveVisitor visit, gpointer data);
