/* The console lines of -output format=cutechess and format=fastchess, for scripts that were written
 * to read those managers.
 *
 * Such scripts are strict. OpenBench's worker, for one, stops at an empty line, splits "Finished
 * game" at spaces and colons, and looks for words such as "on time" in the reason. So no line here
 * is empty, and none holds text that an engine wrote. Each function appends whole lines to `out`.
 */
#pragma once

#include "match/config/plan.h"
#include "match/rating/standings.h"

/* "Started game 3 of 200 (A vs B)" */
void script_lines_write_start(const Plan *plan, const ScheduledGame *scheduled, GString *out);

/* "Finished game 3 (A vs B): 0-1 {White loses on time}", and in cutechess's style the score too.
 * The game must have been added to the standings. */
void script_lines_write_finish(const Config *config, const Standings *standings,
                               const ScheduledGame *scheduled, const Record *record, GString *out);

/* Whether the ratings are due after this many games. `interval` counts games, or pairs where
 * fastchess would report pairs, and 0 means never. */
gboolean script_lines_ratings_are_due(const Config *config, guint64 n_games, guint64 interval);

/* The Elo and SPRT lines for two entrants, or a ranking of more. */
void script_lines_write_ratings(const Config *config, const Standings *standings, GString *out);

/* The final ratings, the SPRT's decision if there is one, and "Finished match". */
void script_lines_write_end(const Standings *standings, const Config *config, GString *out);
