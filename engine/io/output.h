/* Buffered standard output. Callers append to `text` and flush it when they choose, so that a busy
 * pipe costs few system calls. */
#pragma once

#include <glib.h>

typedef struct {
  GString *text;
  int error; /* The errno of the write that failed, or 0. Nothing is written after a failure. */
  /* If this is set and the descriptor is non-blocking, a write fails with ETIMEDOUT when the reader
   * has taken nothing for this long. */
  int timeout_ms;
} Output;

/* Also makes the process ignore SIGPIPE, so that a closed pipe is an error that we can handle. End
 * with output_finish. */
void output_init(Output *output);

/* Writes out all the text, waiting if need be, and empties the buffer. Returns FALSE if this write
 * or an earlier one failed. */
gboolean output_flush(Output *output);

/* Like output_flush, but writes only when enough text has gathered to be worth a system call. */
gboolean output_flush_if_full(Output *output);

/* Flushes and frees the buffer, and returns the exit status for the program. That is `status`,
 * unless a write failed: then it prints a message and returns 1. A reader that closes the pipe
 * early, as `head` does, is not a failure. */
int output_finish(Output *output, int status);
