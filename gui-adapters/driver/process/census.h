/* Looks at all the descendants of a process, through Linux's /proc. Elsewhere it finds none.
 *
 * A task is a process or a thread. Times are in microseconds. */
#pragma once

#include <glib.h>

typedef struct {
  GPid id;
  gint64 ran, waited; /* On a processor, and in the queue for one. */
} TaskTimes;

/* Start from {0}. */
typedef struct {
  GArray *processes;      /* Of GPid, parents first. */
  GArray *tasks;          /* Of TaskTimes. */
  guint n_runnable;       /* The tasks that are running, or waiting for a processor. */
  gint64 total_ran;       /* This includes tasks that have ended, but goes in steps of 10 ms. */
  guint64 resident_bytes; /* A page that several processes share counts for each. */
  gboolean is_partial;    /* There are more than `max_tasks`. */
} Census;

void census_clear(Census *census);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Census, census_clear)

/* Overwrites the census with one of the descendants of `root`. Unless `signal` is 0, it is sent to
 * each process before its children are listed, so that SIGSTOP leaves it no time to add any. */
void census_take(Census *census, GPid root, guint max_tasks, int signal);

void census_signal(const Census *census, int signal);

/* The memory that the processes hold, without files, and with each shared page counted once. It is
 * at most `resident_bytes`, and far slower to find. */
guint64 census_held_bytes(const Census *census);

/* Returns the real paths of the files that some descendant of this process has open for writing.
 * The array owns them. */
GPtrArray *census_list_written_files(void);

/* The times of our own main thread. */
TaskTimes census_own_times(void);
