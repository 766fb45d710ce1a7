/* Schedules a tournament's games, several at a time, on the main loop. A Referee plays each game,
 * with engines from the runner, and the Recorder grades and stores it. */
#pragma once

#include "match/run/roster.h"

/* Plays the plan's games, apart from those that the loader has seen and those of entrants that
 * failed the start-up check. Each goes into the PGN file and the loader's standings.
 *
 * Returns when all are played or an SPRT is decided. It also returns if the
 * PGN file cannot be written, which outputs_finish then reports. Games that have not been stored by
 * then are dropped.
 *
 * A void game (see referee.h) is played again. This fails if that keeps happening, or on a signal.
 */
gboolean tournament_play(Plan *plan, Roster *roster, Loader *loader, GError **error);
