/* Runs jobs, such as games or a suite's questions, several at a time on a pool of engines.
 *
 * A job that ends with no result, through no fault of an engine, is run again, and fewer then run
 * at once. If it keeps failing even when it runs alone, the runner gives up. */
#pragma once

#include "driver/engine-pool.h"

/* The first member of the caller's own struct. The caller owns it. */
typedef struct {
  guint n_untimed;
} Job;

/* What one run consists of. Each function is given `data`. */
typedef struct {
  /* Called on each turn of the main loop, before any job starts. */
  gboolean (*is_over)(gpointer data);
  /* Returns NULL if there is no job for now. Whatever changes that must wake the main loop. */
  Job *(*next)(gpointer data);
  /* Starts a job, or starts it again. It must end later in runner_finish or runner_retry. */
  void (*start)(Job *job, gpointer data);
  /* Optional. Fewer jobs now run at once, because of `cause`. */
  void (*on_slowed)(guint concurrency, const char *cause, gpointer data);
  /* Optional. An engine that has no time limit has long owed an answer. */
  void (*on_waiting)(guint program, guint seconds, gpointer data);
  gpointer data;
} Jobs;

typedef struct Runner Runner;

/* Takes over the pool. Until the runner is freed it handles SIGINT, SIGTERM and SIGHUP, and a run
 * fails as "interrupted" after one of them. Returns NULL if the host cannot spare it a thread. */
Runner *runner_new(EnginePool *pool, GError **error);
void runner_free(Runner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runner, runner_free)

EnginePool *runner_pool(const Runner *runner);

/* Runs the main loop until the jobs are over, or runner_stop is called. Some may still be running
 * then, so the main loop must not run again before runner_free. */
gboolean runner_run(Runner *runner, const Jobs *jobs, guint concurrency, GError **error);

guint runner_count_running(const Runner *runner);

/* The job has a result, and has released its engines. */
void runner_finish(Runner *runner);

/* The job has no result, and has released its engines. `cause` is a clause that names the engine.
 * Returns FALSE if there is no point in trying again; the caller then stops the run. */
gboolean runner_retry(Runner *runner, Job *job, Fault fault, const char *cause);

/* Makes the run fail. Only the first call counts. */
void runner_stop(Runner *runner, BoutonError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
