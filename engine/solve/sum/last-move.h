/* Wins in one move, which need no theory. */
#pragma once

#include "solve/sum/parts.h"

/* Finds a move that ends the game, however large the heaps. In misère play it finds one after which
 * the opponent must. If there is none, it leaves `move` alone. */
gboolean last_move_find(const Parts *parts, Move *move);
