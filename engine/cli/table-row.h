/* A line that a spreadsheet may have saved, and the signs that it holds something other than heaps.
 */
#pragma once

#include <glib.h>

/* Drops quotes and empty cells. What is left reads as a person would have typed it. */
void table_row_tidy(GString *row);

/* Of a row as it was saved: */

/* Which cell is the first to hold anything, from 0. */
guint table_row_first_cell(const char *row);

/* Whether a heading names a column that counts the rows, which must not be taken for a heap. */
gboolean table_row_names_index(const char *row);

/* Whether it is `,0,1,2`: how pandas heads an index and columns that have no names. */
gboolean table_row_numbers_columns(const char *row);

/* A spreadsheet's error, such as #N/A, or NULL. */
const char *table_row_find_error(const char *row);

/* Of a tidy row: */

/* Whether it begins with a word for a missing number, such as NaN. */
gboolean table_row_starts_missing(const char *row);

/* Whether all of it could be one number, with `mark` between the thousands. */
gboolean table_row_is_grouped(const char *row, char mark);

/* Whether it is like 3/4/2005, which is what a spreadsheet makes of 3/4/5. */
gboolean table_row_is_date(const char *row);
