/* Tells an engine that knows no rules what its moves are. */
#pragma once

#include "game/rules.h"

#define MAX_TOLD_MOVES 100000

/* Appends " searchmoves" and every legal move, for the end of `go`. Returns FALSE if there are more
 * than MAX_TOLD_MOVES: a part of the list could hide the only move that wins. */
gboolean legal_write_moves(const Rules *rules, const Position *position, GString *out);
