/* Limits how many jobs, such as games, run at once when the host is short of processes, memory or
 * descriptors.
 *
 * Each shortage lowers the limit to the number of jobs that are still running, and the job is tried
 * again. If it keeps failing even when it runs alone, the caller gives up. */
#pragma once

#include "match/run/engine-pool.h"

typedef struct {
  EnginePool *pool; /* Borrowed. */
  guint limit, n_running;
  guint n_failures_alone; /* In a row. */
  guint retry_timer;      /* While this runs, no job starts. */
} Throttle;

void throttle_init(Throttle *throttle, EnginePool *pool, guint limit);
void throttle_clear(Throttle *throttle);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Throttle, throttle_clear)

/* Whether another job may start now. Whatever makes this FALSE also wakes the main loop later. */
gboolean throttle_has_room(const Throttle *throttle);

/* Each job that starts must end in one of the two functions after this one. */
void throttle_job_started(Throttle *throttle);
void throttle_job_finished(Throttle *throttle);

/* The job failed because of a shortage, and has released its engines. Returns FALSE if there is no
 * point in trying again. */
gboolean throttle_job_starved(Throttle *throttle);
