/* A file read line by line, as a stream. */
#pragma once

#include "io/line-reader.h"

typedef struct {
  char *name; /* for messages */
  int fd;
  LineReader *reader;
  /* Called before each read, which on a pipe may wait. FALSE ends the file early. */
  gboolean (*before_read)(gpointer data);
  gpointer data;
} TextFile;

/* The path "-" is standard input. Clear the file whether or not it opened. */
gboolean text_file_open(TextFile *file, const char *path, GError **error);
void text_file_clear(TextFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextFile, text_file_clear)

/* FALSE at the end, with an error if the file could not be read. */
gboolean text_file_next(TextFile *file, Line *line, GError **error);
