/* Cuts a file into records, and each record into cells. A record is a line, or several if a cell in
 * quotes holds a line break. Empty rows, comments, EPD operations and Markdown's marks are left
 * out, as is the prose after a Markdown fence. */
#pragma once

#include "io/text-file.h"
#include "positions/table-row.h"

/* Initialize it to {0}. It owns its text and its cells. */
typedef struct {
  guint64 line;          /* The number of its first line. */
  GString *text;         /* UTF-8. */
  const char *separator; /* ",", ";" or "\t"; " " if it has none of those; "" if it is not split. */
  GArray *cells;         /* At least one Cell, each a slice of `text`. */
  gboolean was_decoded;  /* A space in the text may have been a no-break space. */
} TableRecord;

void table_record_clear(TableRecord *record);

/* Splits the text again, at a separator that is a static string. */
void table_record_split(TableRecord *record, const char *separator);

/* A column that the record lacks gives an empty cell. */
Cell table_record_cell(const TableRecord *record, guint column);

/* Whether commas, semicolons or tabs separate the cells. */
static inline gboolean table_record_is_delimited(const TableRecord *record) {
  return *record->separator != ' ' && *record->separator != '\0';
}

/* Initialize it to {0}, and then set the first two fields at will. */
typedef struct {
  gboolean has_free_text; /* Cells may hold line breaks, and a # that starts no comment. */
  const char *separator;  /* That of every record, or NULL if each shows its own. */
  guint n_fences;         /* How many lines have opened or closed a Markdown fence. */
  guint64 fence_line;     /* The number of the last such line, or 0. */
  GRegex *epd;            /* Compiled when it is first needed. */
} TableReader;

void table_reader_clear(TableReader *reader);

/* Overwrites `record` with the next one. Returns FALSE at the end of the file, with an error if it
 * cannot be read further. Returns TRUE with an error, and an empty record, for a line that is too
 * long or is not text. `error` must not be NULL. */
gboolean table_reader_next(TableReader *reader, TextFile *file, TableRecord *record,
                           GError **error);
