/* Shows how far a long computation has come, how fast it goes and how long it has left, as one line
 * on standard error that is redrawn in place. It shows nothing unless that is a terminal. */
#pragma once

#include "io/status-line.h"
#include "solve/effort.h"

/* How far the work had come at some moment. */
typedef struct {
  gint64 time;        /* In monotonic time. */
  guint64 n_computed; /* The heaps reached, less those that were read from saved tables. */
} ProgressSample;

typedef struct {
  /* The caller may set these two after progress_line_start. */
  guint64 last_heap;      /* Where the work ends, or 0 if the time left cannot be told. */
  gboolean may_end_early; /* The time left is then only an upper estimate. */

  StatusLine line;             /* Erase it before printing anything else. */
  gint64 next_draw;            /* In monotonic time. */
  ProgressSample older, newer; /* The rate is measured from the older one. */
} ProgressLine;

/* Makes the line follow the work that `effort` counts. `progress` must outlive that work. */
void progress_line_start(ProgressLine *progress, Effort *effort);
