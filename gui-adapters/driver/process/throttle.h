/* Limits how many jobs, such as games, run at once when the host is short of processes, memory or
 * descriptors.
 *
 * Each shortage lowers the limit to the number of jobs that are still running, and the job is tried
 * again. If it keeps failing even when it runs alone, the caller gives up. */
#pragma once

#include "driver/process/supervisor.h"

typedef struct {
  const Supervisor *supervisor; /* Borrowed. */
  gboolean has_starved; /* There has been a shortage. Set it if one is known of beforehand. */
  guint limit, n_running;
  guint n_failures_alone; /* In a row. */
  guint retry_timer;      /* While this runs, no job starts. */
} Throttle;

void throttle_init(Throttle *throttle, const Supervisor *supervisor, guint limit);
void throttle_clear(Throttle *throttle);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Throttle, throttle_clear)

/* Whether another job may start now. Whatever makes this FALSE also wakes the main loop later. */
gboolean throttle_has_room(const Throttle *throttle);

/* Each job that starts must end in one of the two functions after this one. */
void throttle_job_started(Throttle *throttle);
void throttle_job_finished(Throttle *throttle);

/* The job failed because of a shortage, and has released its engines. The caller should free any
 * idle engines too. Returns FALSE if there is no point in trying again. */
gboolean throttle_job_starved(Throttle *throttle);
