/* Decides when each command runs. During a search most commands wait in a bounded queue, so that a
 * piped script gets the same answers as a GUI that waits for each reply. */
#pragma once

#include "io/output.h"
#include "protocol/commands.h"

/* Start with `session` and `output` set, which are borrowed, and the rest zero.
 *
 * Commands are numbered from 1 as they arrive. A `stop` or `ponderhit` applies to every command
 * with a smaller number, even to one that is still in the queue. */
typedef struct {
  Session *session;
  Output *output;
  GQueue queue;
  gsize queued_bytes;
  guint64 latest;  /* The number of the command that arrived last. */
  guint64 running; /* The number of the command that was started last. */
  guint64 last_stop, last_ponderhit;
  gboolean closed; /* No more commands will come. */
} Schedule;

void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

/* Runs or queues the line's commands. Call it only while schedule_wants_lines is TRUE. */
void schedule_add(Schedule *schedule, Line *line);

/* If the search has ended, prints its result and runs the commands that waited for it. Call it
 * whenever the main loop wakes. */
void schedule_advance(Schedule *schedule);

/* Tells the schedule that the input has ended. */
void schedule_close(Schedule *schedule);

/* Whether to read more lines. It is FALSE while reading should pause, as when the queue is full,
 * and after reading should end. */
gboolean schedule_wants_lines(const Schedule *schedule);

/* Whether a search is running, or its `bestmove` is being held back. */
gboolean schedule_is_busy(const Schedule *schedule);

/* TRUE when everything has been answered, or an error has ended the conversation. */
gboolean schedule_is_done(const Schedule *schedule);
