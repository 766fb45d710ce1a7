/* A game as the page sends it, and all that the page shows of it. The server keeps no game. */
#pragma once

#include "solve/grade.h"
#include "web/http.h"

/* Reads rules, misere, maxTake, position, moves and ply, and then plays `play` if it is given. */
gboolean view_read_game(JsonObject *body, History *history, GError **error);

/* The same members. */
JsonObject *view_write_game(const History *history);

/* Those, with the position at the current ply, its solution, and a grade for every move. */
JsonObject *view_write(const History *history, Grader *grader);
