/* When each command runs. While a search is on, most wait their turn in a bounded queue, so that a
 * piped script gets the same answers as a patient GUI. */
#pragma once

#include "io/output.h"
#include "protocol/commands.h"

/* Commands are numbered as they arrive, and `stop` and `ponderhit` reach all before them. */
typedef struct {
  Session *session;
  Output *output;
  GQueue waiting;
  gsize waiting_bytes;
  guint64 latest, running, last_stop, last_ponderhit;
  gboolean closed; /* no more commands will come */
} Schedule;

void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

void schedule_add(Schedule *schedule, Line *line);

/* Passes on what a search has found, and runs the commands that waited for it. */
void schedule_advance(Schedule *schedule);

/* The input has ended. */
void schedule_close(Schedule *schedule);

gboolean schedule_wants_lines(const Schedule *schedule);
gboolean schedule_is_done(const Schedule *schedule);
