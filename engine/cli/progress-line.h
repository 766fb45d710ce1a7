/* Shows how far a long computation has come, as one line on standard error that is redrawn in
 * place. It shows nothing unless that is a terminal. */
#pragma once

#include "solve/effort.h"

typedef struct {
  gint64 next_draw; /* In monotonic time. */
  gboolean drawn;   /* The line is on the screen now. */
} ProgressLine;

/* Makes the line follow the work that `effort` counts. `progress` must outlive that work. */
void progress_line_start(ProgressLine *progress, Effort *effort);

/* Erases the line. Call it before printing anything else. */
void progress_line_erase(ProgressLine *progress);
