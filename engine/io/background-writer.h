/* Writes to a descriptor from a thread of its own, so that a full pipe, a terminal stopped by
 * Ctrl-S or a slow disk does not hold up the main loop. All functions are for the main thread. */
#pragma once

#include <glib.h>

typedef struct BackgroundWriter BackgroundWriter;

typedef enum {
  WRITER_PLAIN,
  /* If a record can be written only in part, as on a full disk, that part is cut off the file. */
  WRITER_WHOLE_RECORDS,
} WriterMode;

/* Writes one record at once, on any thread, and may block. Returns 0 or an errno. */
int write_record(int fd, WriterMode mode, const char *text, gsize length);

/* Borrows the descriptor. The thread starts with the first record. */
BackgroundWriter *background_writer_new(int fd, WriterMode mode);

/* Queues a copy of the record. This blocks only if 16 MiB are already waiting, or if the host
 * refuses a thread. After a failed write it does nothing. */
void background_writer_append(BackgroundWriter *writer, const char *text, gsize length);

/* Whether so much is waiting that the caller should stop producing more. The main loop is woken
 * when that ends, and when a write fails. */
gboolean background_writer_is_behind(BackgroundWriter *writer);

/* Returns the errno of the write that failed, or 0. */
int background_writer_error(BackgroundWriter *writer);

/* Waits until everything is written, and frees the writer. Returns background_writer_error. */
int background_writer_finish(BackgroundWriter *writer);
