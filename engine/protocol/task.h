/* Runs a command that may need the solver for a long time. It is first tried on the main thread for
 * about a millisecond. If that is not enough, it runs again on a thread of its own, so that the
 * main loop can still read `stop` and `isready`. */
#pragma once

#include "analysis/solver-thread.h"

/* Computes the command's answer and appends it to `out`. It may be run twice, and on another
 * thread. */
typedef void (*TaskFunc)(gpointer data, GString *out);

/* The time allowed to a query, or to a `go` with no limits. */
#define TASK_DEFAULT_TIME (EFFORT_DEFAULT_MS * G_TIME_SPAN_MILLISECOND)

typedef struct {
  guint64 nodes;
  gint64 time;              /* In microseconds, or EFFORT_UNLIMITED. */
  gboolean paused;          /* The time does not start to run until task_start_clock. */
  gboolean blocking;        /* The second try stays on the main thread, as in batch mode. */
  gboolean prints_progress; /* It prints an `info` line each second. */
} Budget;

typedef struct {
  SolverThread thread; /* For the second try. */
  TaskFunc func;
  gpointer data;
  Effort *effort;
  Budget budget;
  gint64 start;    /* In monotonic time. */
  GString *answer; /* The thread writes here, since the main thread still uses `out`. */
  GString *out;
  guint progress_timer;
} Task;

/* Runs `func`. On return either its answer is in `out`, or task_is_running is TRUE. */
void task_start(Task *task, TaskFunc func, gpointer data, Effort *effort, const Budget *budget,
                GString *out);

static inline gboolean task_is_running(const Task *task) {
  return solver_thread_is_running(&task->thread);
}

/* Asks a running task to give its best answer now. */
void task_stop(Task *task);

/* Starts the clock of a running task whose budget was paused, as `ponderhit` does. */
void task_start_clock(Task *task);

/* If the thread has finished, appends its answer to `out`. The thread wakes the main loop when it
 * finishes, so call this after each wake-up. */
void task_collect(Task *task);

/* Stops a running task, waits for its thread, and appends its answer. */
void task_clear(Task *task);
