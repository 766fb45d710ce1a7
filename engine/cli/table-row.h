/* A line that a spreadsheet may have saved: cells in quotes, and empty cells. */
#pragma once

#include <glib.h>

/* Drops quotes and empty cells. What is left reads as a
 * person would have typed it. */
void table_row_tidy(GString *row);

/* Which cell is the first to hold anything, from 0. */
guint table_row_first_cell(const char *row);

/* Whether a heading names a column that counts the rows, which must not be taken for a heap. */
gboolean table_row_names_index(const char *row);
