/* Tells the page what it may offer on the board. Every pick comes from the engine's rules, so that
 * the page needs no rules of its own. README.md lists the members. */
#pragma once

#include "game/history.h"
#include "web/http.h"

/* The page draws a heap as matches up to this size, and lists picks only for such heaps. */
#define MAX_DRAWN_MATCHES 60

/* Adds `drawn`, `dead`, `style`, `takes` and `splits`, and in a sum `game`, to the object of the
 * heap with this index. */
void board_json_add_heap(JsonWriter *json, const History *history, gsize index);

/* Returns the name by which the page knows a style. */
const char *board_json_style_name(MoveStyle style);

/* Returns the move that led to the current position in words, or "" at the start. The caller frees
 * it. */
char *board_json_describe_last_move(const History *history);

/* Adds `takes`: for each heap, the amounts that may be taken from it together with what
 * `pick` takes from the other heaps. */
void board_json_add_combinations(JsonWriter *json, const History *history, const Move *pick);
