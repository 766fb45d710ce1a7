/* Reads a file with one position on each line, for `solve --file` and for opening books. The file
 * may have been typed by hand, or saved by a spreadsheet, R or pandas.
 *
 * Blank lines and comments are skipped. So are headings, with a note on standard error. A row that
 * may not be meant as heaps gets a note too, and one that is probably not is refused. */
#pragma once

#include "game/rules.h"
#include "io/text-file.h"
#include "positions/table-columns.h"
#include "positions/table-markup.h"

/* A PositionFile owns all its fields. Only `file`, `columns` and `n_headings` are for callers. */
typedef struct {
  TextFile file;
  TableColumns *columns;     /* The columns that the user named, or NULL. */
  gboolean has_columns_flag; /* The program has --columns, so messages may point to it. */
  gboolean has_named_heaps;
  FenceState fence;
  GString *decoded;       /* The current line as UTF-8, without its comment. */
  GString *row;           /* The same line after table_row_normalize. */
  gboolean past_headings; /* A row of data has been seen, so no later line is a heading. */
  guint64 n_headings;     /* The lines that were skipped as headings, each with a note. */
  char *heading;          /* The last heading that was seen, or NULL. */
  GArray *non_heaps;      /* Its columns that do not hold heaps. */
  gboolean heading_has_commas;
  guint64 heading_line;      /* The line number of that heading. */
  GSList *noted_ambiguities; /* The static phrases that have had a note; each gets only one. */
} PositionFile;

typedef enum {
  READ_POSITION, /* A position was read. */
  READ_BAD_LINE, /* The line is not a position, and the error says why. Reading may continue. */
  READ_END,      /* Nothing more can be read. The error is set unless the file simply ended. */
} ReadResult;

/* Opens `path`, or standard input if that is "-". Call position_file_clear even if this fails. */
gboolean position_file_open(PositionFile *file, const char *path, GError **error);
void position_file_clear(PositionFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PositionFile, position_file_clear)

/* For a program that has --columns and --keep: pass their values, which may be NULL, before the
 * first read. The kept cells of each position or bad line are then in `file->columns`. */
void position_file_select(PositionFile *file, const char *heap_columns, const char *kept_columns);

/* Reads the next position. `error` must not be NULL. Its message names the file, and the line if
 * one is to blame. */
ReadResult position_file_next(PositionFile *file, const Rules *rules, Position *position,
                              GError **error);
