/* Reads a file of positions, for `solve --file`, suites and opening books. The file may have been
 * typed by hand, or saved by a spreadsheet, R or pandas.
 *
 * Each line is a position. Text above the first one is a title or a heading. Under a heading a
 * number is a heap only if its column is named as one, by the heading or by the user. Whatever has
 * two readings is an error; nothing is guessed, and nothing is printed. */
#pragma once

#include "game/rules.h"
#include "positions/position-row.h"
#include "positions/table-columns.h"
#include "positions/table-heading.h"

/* A PositionFile owns all its fields. Only `file`, `columns` and `n_headings` are for callers. */
typedef struct {
  TextFile file;
  TableColumns *columns; /* The columns that the user named, or NULL. */
  guint64 n_headings;    /* The lines that were skipped as titles or headings. */

  gboolean has_named_heaps; /* The user said which columns are heaps. */
  TableReader reader;
  TableRecord record;
  GString *row; /* The current position, as text. */
  RowContext context;

  TableRecord heading; /* The likeliest heading so far, unless `rank` is RANK_NONE. */
  HeadingRank rank;
  GError *doubt;   /* Why some text cannot be skipped, unless a heading follows it. */
  GError *missing; /* Which of the user's columns has not been found. */

  gboolean past_text;  /* No more titles can come, and the rest is settled. */
  ColumnKind *kinds;   /* What the heading's columns hold, or NULL if they need no check. */
  gboolean fits_words; /* The heading also names the cells of rows that only spaces separate. */
  gboolean has_position;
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
 * first read. `heap_columns` may be "all". The kept cells of each position or bad line are then in
 * `file->columns`. */
void position_file_select(PositionFile *file, const char *heap_columns, const char *kept_columns);

/* Reads the next position. `error` must not be NULL. Its message names the file, and the line if
 * one is to blame. */
ReadResult position_file_next(PositionFile *file, const Rules *rules, Position *position,
                              GError **error);
