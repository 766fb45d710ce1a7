/* Running the solver on a thread, and cancelling it. */
#include "analysis/solver-thread.h"

typedef struct {
  SolverThread thread;
  Effort *effort;
  gboolean could_work[3];
  guint n_done;
} Probe;

static gboolean can_work(Effort *effort) {
  effort_begin(effort, EFFORT_UNLIMITED, EFFORT_UNLIMITED);
  return effort_spend(effort, 1);
}

static void ask_after_cancellation(gpointer data) {
  Probe *probe = data;
  while (can_work(probe->effort))
    g_thread_yield();
  probe->could_work[0] = can_work(probe->effort);
  solver_thread_shield(&probe->thread, TRUE);
  probe->could_work[1] = can_work(probe->effort);
  solver_thread_shield(&probe->thread, FALSE);
  probe->could_work[2] = can_work(probe->effort);
}

static void ask_once(gpointer data) {
  Probe *probe = data;
  probe->could_work[0] = can_work(probe->effort);
}

static void count_done(gpointer data) {
  ((Probe *)data)->n_done++;
}

static void test_cancellation_lasts_for_one_job(void) {
  g_auto(Rules) rules;
  rules_init(&rules);
  g_autoptr(Solver) solver = solver_new(&rules);
  Probe probe = {.effort = solver_effort(solver)};
  SolverJob job = {probe.effort, ask_after_cancellation, count_done, &probe};
  g_assert_true(solver_thread_start(&probe.thread, job));
  g_assert_false(solver_thread_try_join(&probe.thread));
  solver_thread_cancel(&probe.thread);
  solver_thread_join(&probe.thread);
  g_assert_false(probe.could_work[0]);
  g_assert_true(probe.could_work[1]);
  g_assert_false(probe.could_work[2]);
  g_assert_false(g_main_context_pending(NULL));

  job.work = ask_once;
  g_assert_true(solver_thread_start(&probe.thread, job));
  while (probe.n_done == 0)
    g_main_context_iteration(NULL, TRUE);
  g_assert_false(solver_thread_is_running(&probe.thread));
  g_assert_true(probe.could_work[0]);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/solver-thread/a-cancellation-lasts-for-one-job",
                  test_cancellation_lasts_for_one_job);
  return g_test_run();
}
