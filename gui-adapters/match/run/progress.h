/* Shows how far a match has come. On a terminal this is one status line that is redrawn in place.
 * Anywhere else it is an ordinary line every so many games.
 *
 * With -output format=cutechess or fastchess, the lines of script-lines.h take the place of both,
 * and our own messages go to standard error, where no script mistakes them for those lines. */
#pragma once

#include "io/status-line.h"
#include "match/config/plan.h"
#include "match/rating/standings.h"
#include "match/run/outputs.h"

/* It borrows the config, the standings and the outputs. */
typedef struct {
  const Config *config;
  const Standings *standings;
  Outputs *outputs;
  StatusLine line;   /* Messages go to its stream too. */
  guint64 total;     /* The number of games when the run is complete. */
  guint64 interval;  /* The games between two lines when not live; 0 prints none. */
  guint64 n_resumed; /* The games of earlier runs, which do not count towards the speed. */
  gboolean has_checked_splits; /* Whether the openings decide is looked at only once. */
  gint64 start_time;
  guint redraw_timer;
} Progress;

/* The main loop redraws the status line, so `progress` must not move until progress_stop. */
void progress_start(Progress *progress, Outputs *outputs, const Standings *standings,
                    guint64 total);

/* Call this when a game begins, but not when it is played again. */
void progress_begin_game(Progress *progress, const Plan *plan, const ScheduledGame *scheduled);

/* Call this after adding a game to the standings. It prints the lines that are due. */
void progress_count_game(Progress *progress, const ScheduledGame *scheduled, const Record *record);

/* Prints a message and a newline. The status line does not overwrite it. */
void progress_print(Progress *progress, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Like print_note, but it does not block, and the status line does not overwrite it. */
void progress_note(Progress *progress, const char *message);

/* Stops redrawing, and erases the status line. */
void progress_stop(Progress *progress);
