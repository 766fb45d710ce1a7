/* A position can have 2^84 moves, so whatever weighs moves looks at a sample of them. */
#pragma once

#include "game/rules.h"

/* Visits every move if there are at most `count`. Otherwise it visits about that many: the first
 * few of each heap, so that one large heap does not supply them all. */
void move_sample_visit(const Rules *rules, const Position *position, gsize count, MoveVisitor visit,
                       gpointer data);

/* The smallest move on the largest heap, which leaves the opponent the most room for error. If that
 * heap has no move, it is the first legal move. The game must not be over. */
void move_sample_delaying(const Rules *rules, const Position *position, Move *move);
