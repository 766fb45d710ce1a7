/* Records finished games, one at a time: grades the moves, appends the game to the PGN file, adds
 * it to the standings and reports the progress.
 *
 * While the main thread grades, it reads no replies, so the clocks of the games still being played
 * would run on unfairly. A game that takes more than a moment is therefore graded on a thread. */
#pragma once

#include "analysis/solver-thread.h"
#include "match/run/entrant-faults.h"
#include "match/run/progress.h"
#include "match/run/referee.h"

typedef struct {
  /* These are borrowed. */
  const Plan *plan;
  Outputs *outputs;
  const Loader *loader;
  Standings *standings;
  Grader *grader;
  Progress *progress;

  SolverThread thread;    /* While this is running, only the thread may use `grader`. */
  const History *history; /* The game that the thread grades. */

  gboolean must_store_skipped; /* The next game gets a Skipped tag. */

  /* These are reused from game to game. */
  Record record;
  GString *pgn_text;
} Recorder;

/* The recorder adds to the loader's standings and uses its grader. */
void recorder_init(Recorder *recorder, const Plan *plan, Outputs *outputs, Loader *loader,
                   Progress *progress);

/* Notes which entrants this run goes on without. `faults` has an element for each entrant. */
void recorder_set_skipped(Recorder *recorder, const EntrantFaults *faults);

/* Cancels any grading, and waits for its thread. */
void recorder_clear(Recorder *recorder);

/* Returns TRUE once the game is graded. FALSE means that a thread is at work, and will wake the
 * main loop when it is done: leave `history` unchanged, and call this again with the same game. */
gboolean recorder_grade(Recorder *recorder, const History *history);

/* Stores the game that has just been graded. `loser_stderr` is shown if the loser abandoned it. */
void recorder_store(Recorder *recorder, const ScheduledGame *scheduled, const Referee *referee,
                    const char *loser_stderr);
