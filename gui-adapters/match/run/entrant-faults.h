/* What has gone wrong with one entrant during a run. The tournament uses this to decide whether the
 * entrant still plays, and the feedback file passes it on to the entrant's author. */
#pragma once

#include "driver/transcript.h"

/* An entrant that hangs in this many games in a row is disqualified. */
#define MAX_CONSECUTIVE_HANGS 5

/* Start from {0}. It owns its strings, each of which is NULL if there is nothing to tell. */
typedef struct {
  char *startup_error;   /* Why it failed the start-up check, such as "exited with status 3". */
  char *startup_summary; /* The same, fit to publish. */
  char *failed_exchange; /* The last lines sent and received before its first failure. */
  char *stderr_tail;     /* The end of its standard error, at that failure if it had written any. */
  guint n_consecutive_hangs;
  guint64 last_game_without_hang;
} EntrantFaults;

void entrant_faults_clear(EntrantFaults *faults);

/* Call this when one of the entrant's engines has failed. Only the first failure is kept. */
void entrant_faults_record_failure(EntrantFaults *faults, const Transcript *transcript);

/* Call this before freeing one of its engines. It keeps the end of the engine's standard error,
 * unless that would replace what was kept for a failure. */
void entrant_faults_record_exit(EntrantFaults *faults, const Transcript *transcript);

/* Call this after each of its games, with the game's number in the plan. */
void entrant_faults_record_game(EntrantFaults *faults, guint64 game, gboolean hung);

/* Whether it has hung so often that it forfeits its remaining games without being asked to play.
 * This saves waiting for a timeout in each of them. */
gboolean entrant_faults_is_disqualified(const EntrantFaults *faults);
