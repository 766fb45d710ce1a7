/* Times one request, and leaves out the time that is not the engine's doing:
 *
 *   - the time for which we were not watching, because this process was suspended, blocked or
 *     starved. The answer may have been waiting for all of that;
 *   - the time for which the engine waited for a processor while other programs had it. It is not
 *     excused for sleeping, for waiting behind its own tasks, or for a priority that it lowered.
 *
 * Times are monotonic, in microseconds. The stopwatch has no timer of its own. */
#pragma once

#include "driver/process/census.h"

/* During a request, call stopwatch_note_watching at least this often. */
#define STOPWATCH_HEARTBEAT (10 * G_TIME_SPAN_MILLISECOND)

/* A limit that is never reached, and to which times can still be added. */
#define NO_TIME_LIMIT (G_MAXINT64 / 16)

/* Start from {0}. */
typedef struct {
  GPid reaper; /* The parent of the engine's processes, or 0 if they cannot be seen. */
  gint64 limit, start, last_watched, next_look;
  gint64 unwatched, excused;
  gint64 held_up; /* How long the engine kept us from a processor, or busy with its flood. */
  gsize n_bytes;  /* What the engine has written. */

  /* The engine's processes are first looked at when it has not answered at once. */
  gint64 baseline_time; /* 0 until then. */
  Census baseline;
  TaskTimes own_baseline;
  gint64 ran_when_late; /* See stopwatch_look. It is negative until the engine is late. */
} Stopwatch;

void stopwatch_start(Stopwatch *watch, GPid reaper, gint64 limit, gint64 now);
void stopwatch_clear(Stopwatch *watch);

void stopwatch_note_watching(Stopwatch *watch, gint64 now);

/* Call this before working through bytes that the engine has written. */
void stopwatch_note_output(Stopwatch *watch, gsize n_bytes);

typedef enum {
  STOPWATCH_RUNNING,
  STOPWATCH_EXPIRED,
  STOPWATCH_STARVED, /* Several times the limit has passed, and most of it is excused. */
} StopwatchState;

/* Call this when `next_look` has come, if the answer has not. */
StopwatchState stopwatch_look(Stopwatch *watch, gint64 now);

/* The engine took at least `elapsed`, and at most `unwatched` more. */
typedef struct {
  gint64 elapsed, unwatched;
} Timing;

Timing stopwatch_read(Stopwatch *watch, gint64 now);

/* Whether the answer was in time if it came just as we stopped watching, but late if it came just
 * before we looked again. */
static inline gboolean timing_is_in_doubt(Timing timing, gint64 limit) {
  return timing.elapsed <= limit && timing.elapsed + timing.unwatched > limit;
}
