/* A command that may need thought. It is first tried for about a millisecond, and if that is not
 * enough it runs again on a thread of its own, while the main loop stays free. */
#pragma once

#include "solve/effort.h"

/* Appends the answer. It may be run twice, and on another thread. */
typedef void (*TaskFunc)(gpointer data, GString *out);

/* What a bare `go` or a query may take. */
#define TASK_DEFAULT_TIME (EFFORT_DEFAULT_MS * G_TIME_SPAN_MILLISECOND)

typedef struct {
  guint64 nodes;
  gint64 time;        /* in microseconds from the start, or from task_release if it is held */
  gboolean held;      /* no time runs yet */
  gboolean blocking;  /* on this thread */
  gboolean talkative; /* it prints progress */
} Budget;

typedef struct {
  GThread *thread; /* NULL unless it is running */
  TaskFunc func;
  gpointer data;
  Effort *effort;
  Budget budget;
  gint64 start;
  GString *answer, *out;
  atomic_bool done;
  guint ticker;
} Task;

void task_start(Task *task, TaskFunc func, gpointer data, Effort *effort, const Budget *budget,
                GString *out);

static inline gboolean task_is_running(const Task *task) {
  return task->thread != NULL;
}

/* These do nothing unless it is running. */
void task_stop(Task *task);
void task_release(Task *task);

/* If it has ended, appends its answer. It wakes the main loop when that is so. */
void task_collect(Task *task);

/* Stops it, and waits for that. */
void task_clear(Task *task);
