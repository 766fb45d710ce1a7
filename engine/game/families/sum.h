/* A sum, such as `nim+kayles`, is several games played side by side. Each heap follows one of them,
 * which the position's `games` records, and a move is made in one heap by that game's rules. */
#pragma once

#include "game/rules.h"

/* Returns the rules of the sum's game with this index, from 0, in normal play. They are
 * borrowed from `rules`. */
Rules sum_game(const Rules *rules, guint index);
