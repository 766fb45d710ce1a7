/* Reads a table whose columns the user has named, with --columns or --keep. Nothing is guessed from
 * the names. The table has one separator, which its heading or first row shows, and a cell in
 * quotes may hold that separator, doubled quotes and line breaks. */
#pragma once

#include "io/text-file.h"

typedef struct TableColumns TableColumns;

/* Each list has names, or numbers from 1, between commas. If `heaps` is NULL, every column that is
 * not kept holds a heap. If `kept` is NULL, none is kept. */
TableColumns *table_columns_new(const char *heaps, const char *kept);
void table_columns_free(TableColumns *table);

typedef enum {
  RECORD_BLANK,   /* It is empty, or is a comment. */
  RECORD_TITLE,   /* It is text above the data that has none of the names asked for. */
  RECORD_HEADING, /* It names the columns. */
  RECORD_DATA,
  RECORD_BAD,   /* It is not a row of this table, and the error says why. */
  RECORD_FATAL, /* The table cannot be read, and the error says why. */
} RecordKind;

/* Reads the record that starts with `line`, taking more lines from `file` while a quote is open.
 * For data or a heading it replaces the text of `line` with the heap columns alone, as in
 * `"3";"4"`. That text belongs to the table, and lasts until the next call. */
RecordKind table_columns_read(TableColumns *table, TextFile *file, Line *line, GError **error);

/* Call this at the end of the file. It fails if no heading had the names that were asked for. */
gboolean table_columns_finish(const TableColumns *table, GError **error);

/* The names of the kept columns, and their text in the last record, as strings of UTF-8. The table
 * owns both arrays. A column that has no heading is named like "column3". */
const GPtrArray *table_columns_kept_names(const TableColumns *table);
const GPtrArray *table_columns_kept_cells(const TableColumns *table);
