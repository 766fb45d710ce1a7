/* `-feedback FOLDER` writes a file for each entrant's author, with its results, its smallest
 * mistake and its first failure. Without that flag, these functions do nothing. */
#pragma once

#include "match/rating/standings.h"
#include "match/run/roster.h"

/* Makes the folder. Call this first, so that a bad path is reported before any game is played. */
gboolean feedback_prepare(const Config *config, GError **error);

/* Writes the files after a match. Stop the roster first, so that the end of the engines'
 * standard error is included. */
gboolean feedback_write_for_match(const Config *config, const Standings *standings,
                                  const Roster *roster, GError **error);

/* Writes the files for a report, which knows only what the PGN holds. */
gboolean feedback_write_for_report(const Config *config, const Standings *standings,
                                   GError **error);
