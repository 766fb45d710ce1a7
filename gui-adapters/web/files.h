/* PGN for the page to open and to save. */
#pragma once

#include "web/view.h"

/* {games, more}. Games that name no rules are read under `assumed`. */
JsonObject *files_open(const char *bytes, gsize length, const Rules *assumed);

/* {pgn} */
JsonObject *files_save(const History *history, Grader *grader, const char *white,
                       const char *black);
