/* Standard error while agents are being asked: the progress, and notes. A terminal gets one line
 * that is redrawn in place, and a log gets a line now and then. Nothing here blocks the main loop.
 */
#pragma once

#include "io/status-line.h"
#include "suite/examiner.h"

typedef struct {
  Examiner *examiner; /* Borrowed. */
  guint64 n_positions;
  BackgroundWriter *writer;
  StatusLine line;
  guint timer;
} Console;

void console_start(Console *console, Examiner *examiner, guint64 n_positions);

/* Erases the progress, and waits until everything is written. */
void console_stop(Console *console);

/* Like print_note. */
void console_note(Console *console, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns a phrase such as "12 of 50 positions done, 7 of 9 correct", which the caller frees. */
char *progress_describe(Progress progress, guint64 n_positions);
