/* Writes a board as the plain data that web/page/common/ draws, for the page and for the site. Each
 * function adds members to the current object. */
#pragma once

#include "io/json-writer.h"
#include "solve/solver.h"
#include "view/board.h"

/* Adds `label`, `style`, `layout` and `piece`, and in a sum `game`. */
void board_json_add_kind(JsonWriter *json, const HeapKind *kind);

/* Adds `size`, `drawn` and `dead`. The size is a string, as JavaScript is exact only to 2^53. */
void board_json_add_state(JsonWriter *json, const HeapState *state);

/* Adds `style`, which says what a move can do. */
void board_json_add_style(JsonWriter *json, MoveStyle style);

/* Adds `side`, which is to move and for which `outcome` holds, `leader`, which can force a win or
 * is null, and `mistake`, which says whether the move played here threw a win away. */
void board_json_add_ply(JsonWriter *json, Side side, Outcome outcome, gboolean is_mistake);
