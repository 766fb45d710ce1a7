/* A file with a position on each line, as people save it: for `solve --file` and opening books.
 * Blank lines and comments are skipped, and so are headings, with a note on standard error. What
 * may not be meant as heaps gets a note too, or is refused. */
#pragma once

#include "game/rules.h"
#include "io/text-file.h"
#include "positions/table-heading.h"

typedef struct {
  TextFile file;
  GString *saved, *row; /* the line as text, and tidied */
  gboolean past_headings;
  guint64 n_headings, heading_line;
  Heading heading; /* the latest */
  GSList *doubts;  /* that have been told */
} PositionFile;

typedef enum {
  READ_POSITION,
  READ_BAD_LINE, /* with an error; reading may go on */
  READ_END,      /* with an error if the rest cannot be read */
} ReadResult;

gboolean position_file_open(PositionFile *file, const char *path, GError **error);
void position_file_clear(PositionFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PositionFile, position_file_clear)

/* Errors name the file and the line. */
ReadResult position_file_next(PositionFile *file, const Rules *rules, Position *position,
                              GError **error);
