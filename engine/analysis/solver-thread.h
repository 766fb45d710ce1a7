/* Runs work that uses a solver on a thread of its own, so that the main loop stays free, and lets
 * the main thread cancel it. A cancellation lasts: every later question that the work asks the
 * solver also ends at once, as unknown. The functions are for the main thread, unless they say
 * otherwise. */
#pragma once

#include "solve/solver.h"

typedef void (*SolverWork)(gpointer data);

typedef struct {
  /* The work has the effort, its on_progress and its solver to itself until the thread is joined.
   */
  Effort *effort;
  SolverWork work;
  SolverWork on_done; /* If not NULL, the main loop joins the thread and then calls this. */
  gpointer data;      /* For both functions. */
} SolverJob;

/* Start from {0}. It must not move while it is running, and can be used again once joined. */
typedef struct {
  GThread *thread;
  SolverJob job;
  atomic_bool is_cancelled, is_done;
  gboolean is_shielded;
} SolverThread;

/* Starts the work, which wakes the main loop when it ends. Returns FALSE if the host refuses a
 * thread. */
G_GNUC_WARN_UNUSED_RESULT gboolean solver_thread_start(SolverThread *thread, SolverJob job);

/* Whether the thread has been started, and not yet joined. */
static inline gboolean solver_thread_is_running(const SolverThread *thread) {
  return thread->thread != NULL;
}

/* Asks the solver to give up, and does not wait. The next start forgets this. */
void solver_thread_cancel(SolverThread *thread);

/* Any thread may ask. */
static inline gboolean solver_thread_is_cancelled(const SolverThread *thread) {
  return thread->is_cancelled;
}

/* For the work itself: while it is shielded, a cancellation does not stop the solver. */
static inline void solver_thread_shield(SolverThread *thread, gboolean is_shielded) {
  thread->is_shielded = is_shielded;
}

/* If the work has ended, joins the thread and returns TRUE. It never waits. */
gboolean solver_thread_try_join(SolverThread *thread);

/* Waits for the work, if it is running. The job's on_done is then not called. */
void solver_thread_join(SolverThread *thread);
