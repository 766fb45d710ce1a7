/* How far a match has come: one live line on a terminal, and plain lines in a pipe. */
#pragma once

#include <stdio.h>

#include "match/config/config.h"
#include "match/rating/standings.h"

typedef struct {
  const Config *config;
  const Standings *standings;
  FILE *stream; /* standard error, if standard output is for a program */
  gboolean live;
  guint64 total, interval, n_resumed;
  gint64 start;
  guint timer;
} Progress;

void progress_start(Progress *progress, const Config *config, const Standings *standings,
                    guint64 total);
void progress_count_game(Progress *progress);

/* A line that stays. */
void progress_say(Progress *progress, const char *format, ...) G_GNUC_PRINTF(2, 3);

void progress_stop(Progress *progress);
