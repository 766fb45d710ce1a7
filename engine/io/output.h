/* Text on its way to standard output. It gathers, so that a busy pipe costs few system calls. */
#pragma once

#include <glib.h>

typedef struct {
  GString *text;
  int error; /* the errno that ended writing, or 0 */
} Output;

/* Also makes a closed pipe an error to handle, and no longer a signal. */
void output_init(Output *output);

/* These are FALSE once nothing more can be written. */
gboolean output_flush(Output *output);
gboolean output_flush_if_full(Output *output);

/* Flushes and frees. Returns `status`, or 1 after a message if text was lost. A reader that has
 * gone away is no fault. */
int output_finish(Output *output, int status);
