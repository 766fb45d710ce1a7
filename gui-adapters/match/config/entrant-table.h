/* Reads an -engines file that is a table, as a spreadsheet saves one. Its headings are engine keys,
 * each row is an entrant, and an empty cell leaves its key out. */
#pragma once

#include "io/text-file.h"

/* Is given the KEY=VALUE words of one row. */
typedef gboolean (*EntrantRowFunc)(GStrv words, gpointer data, GError **error);

/* Whether the name ends in .csv or .tsv. */
gboolean entrant_table_is_named(const char *path);

/* Reads a file that has just been opened. An error names the line. `error` must not be NULL. */
gboolean entrant_table_read(TextFile *file, EntrantRowFunc func, gpointer data, GError **error);
