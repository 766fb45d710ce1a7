/* Reads a file or standard input line by line, without holding all of it in memory. A TextFile owns
 * its name, its reader and its descriptor, but never closes standard input. */
#pragma once

#include "io/line-reader.h"

typedef struct {
  char *name; /* The path, or "standard input", for use in messages. */
  int fd;
  LineReader *reader;
  /* The caller may set this after opening the file. It is called with `data` before each read,
   * which on a pipe may block. If it returns FALSE, reading stops as if the file had ended. */
  gboolean (*before_read)(gpointer data);
  gpointer data;
} TextFile;

/* Opens `path`, or standard input if that is "-". Call text_file_clear even if this fails. */
gboolean text_file_open(TextFile *file, const char *path, GError **error);
void text_file_clear(TextFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextFile, text_file_clear)

/* Waits for the next line, which is valid until the next call. Returns FALSE at the end of the
 * file. Also returns FALSE, and sets `error`, if reading fails or the file is a workbook or an
 * archive. */
gboolean text_file_next(TextFile *file, Line *line, GError **error);
