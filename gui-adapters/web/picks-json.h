/* Tells the page what it may offer on the board. Every pick comes from the engine's rules, so that
 * the page needs no rules of its own. Only a heap that is drawn has picks. README.md lists the
 * members. */
#pragma once

#include "game/history.h"
#include "view/board-json.h"

/* Adds the description of the heap with this index to its object, with `takes` and `splits`. */
void picks_json_add_heap(JsonWriter *json, const History *history, gsize index);

/* Adds `takes`: for each heap, the amounts that may be taken from it together with what
 * `pick` takes from the other heaps. */
void picks_json_add_combinations(JsonWriter *json, const History *history, const Move *pick);
