/* A file for each engine's author: how it did, its smallest mistake and its first failure. */
#pragma once

#include "match/rating/standings.h"
#include "match/run/engine-pool.h"

/* Makes the folder, so that a bad one is found out before the games. */
gboolean feedback_prepare(const Config *config, GError **error);

/* `roster` is NULL for a report, which knows only what the PGN holds. */
gboolean feedback_write(const Config *config, const Standings *standings, Roster *roster,
                        GError **error);
