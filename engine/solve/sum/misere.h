/* Misère play in a sum. No theorem covers it all. The heaps of one heap game have a quotient, in
 * which their elements multiply, and the search decides what that does not cover. See
 * engine/docs/misere-quotients.md. The functions need a position in which the game is not over. */
#pragma once

#include "solve/sum/parts.h"

/* `move` may be NULL. Otherwise it has no takes, and a win sets it. */
Outcome misere_solve(const Parts *parts, Move *move);

/* As in a Method. `position` is the one that was split into the parts. */
gboolean misere_each_winning_move(const Parts *parts, const Position *position, MoveVisitor visit,
                                  gpointer data);

/* Appends whole lines that say why the heaps of one game have the outcome that misere_solve gave.
 * It may spend some effort on extending the quotient first. */
void misere_explain(const Parts *parts, Outcome outcome, GString *out);

/* The summand must be a heap game. */
Quotient *misere_quotient(Summand *summand);
