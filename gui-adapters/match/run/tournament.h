/* Plays the games that the loader lacks, several at a time, and stores each as it ends. */
#pragma once

#include "match/run/engine-pool.h"
#include "match/store/pgn-file.h"

/* Returns when all are played, an SPRT is decided or `*interrupted` is set. Games still running
 * then are dropped. Fails if a game cannot be stored. */
gboolean tournament_play(Plan *plan, Roster *roster, PgnFile *pgn_file, Loader *loader,
                         const gboolean *interrupted, GError **error);
