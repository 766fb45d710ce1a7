/* Converts between PGN files and the JSON of the routes `open` and `save`. The browser does the
 * reading and writing: the server never touches a file. The caller owns each object returned. */
#pragma once

#include "web/view.h"

/* Parses the contents of a PGN file into {"games": [...], "more": BOOLEAN}. `more` is true if there
 * were too many games to list them all. A game that cannot be replayed is listed with an "error" in
 * place of its "game". One that names no rules is played under `default_rules`. */
JsonObject *pgn_json_import(const char *bytes, gsize length, const Rules *default_rules);

/* Returns {"pgn": TEXT} for the game, with its mistakes marked. The history must stand after its
 * last move. `white` and `black` are the names of the first and second player. */
JsonObject *pgn_json_export(const History *history, Grader *grader, const char *white,
                            const char *black);
