/* Writes positions and moves as the plain data that the site draws, so that its scripts need to
 * know no rules. page/types.js gives the shapes. */
#pragma once

#include "io/json-writer.h"
#include "match/html/kept-game.h"

/* Writes the members "rules" and "description" of the current object. */
void replay_write_rules(JsonWriter *json, const Rules *rules);

/* Writes a Replay, or null if the game has none. `grader` lends its solver, to find the moves that
 * would have won. */
void replay_write_game(JsonWriter *json, const KeptGame *game, Grader *grader);

/* Writes a Replay of one step, the mistake, or null if it has too many heaps to draw. */
void replay_write_mistake(JsonWriter *json, const Mistake *mistake);
