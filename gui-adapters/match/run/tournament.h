/* Schedules a tournament's games, several at a time, on the main loop. A Referee plays each game,
 * with engines from the pool, and the Recorder grades and stores it. */
#pragma once

#include "match/run/engine-pool.h"

/* Plays the plan's games, apart from those that the loader has seen and those of entrants that
 * failed the start-up check. Each goes into the PGN file and the loader's standings.
 *
 * Returns when all are played, an SPRT is decided or `*interrupted` is set. It also returns if the
 * PGN file cannot be written, which outputs_finish then reports. Games that have not been stored by
 * then are dropped.
 *
 * A void game (see referee.h) is played again. This fails if that keeps happening. */
gboolean tournament_play(Plan *plan, EnginePool *pool, Loader *loader, const gboolean *interrupted,
                         GError **error);
