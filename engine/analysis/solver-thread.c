#include "analysis/solver-thread.h"

/* Each new question resets the effort's `stop`, so it is set again at every check. */
static void stop_if_cancelled(Effort *effort) {
  const SolverThread *thread = effort->progress.data;
  if (thread->is_cancelled && !thread->is_shielded)
    effort->stop = TRUE;
}

static gboolean call_on_done(gpointer data) {
  SolverThread *thread = data;
  solver_thread_join(thread);
  thread->job.on_done(thread->job.data);
  return G_SOURCE_REMOVE;
}

static gpointer run(gpointer data) {
  SolverThread *thread = data;
  const SolverJob *job = &thread->job;
  job->effort->progress.on_check = stop_if_cancelled;
  job->effort->progress.data = thread;
  job->work(job->data);
  job->effort->progress.on_check = NULL;
  thread->is_done = TRUE;
  if (job->on_done != NULL)
    g_idle_add(call_on_done, thread);
  g_main_context_wakeup(NULL);
  return NULL;
}

gboolean solver_thread_start(SolverThread *thread, SolverJob job) {
  g_assert(!solver_thread_is_running(thread));
  *thread = (SolverThread){.job = job};
  g_main_context_default(); /* The thread wakes this context, so it is made first. */
  thread->thread = g_thread_try_new("solver", run, thread, NULL);
  return solver_thread_is_running(thread);
}

void solver_thread_cancel(SolverThread *thread) {
  thread->is_cancelled = TRUE;
}

gboolean solver_thread_try_join(SolverThread *thread) {
  if (!solver_thread_is_running(thread) || !thread->is_done)
    return FALSE;
  solver_thread_join(thread);
  return TRUE;
}

void solver_thread_join(SolverThread *thread) {
  if (!solver_thread_is_running(thread))
    return;
  g_thread_join(g_steal_pointer(&thread->thread));
  if (thread->job.on_done != NULL)
    g_idle_remove_by_data(thread);
}
