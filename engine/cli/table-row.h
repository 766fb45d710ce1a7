/* A line that a spreadsheet may have saved, and the signs that it holds something other than heaps.
 */
#pragma once

#include <glib.h>

/* Drops quotes, empty cells and the end of 5.0. What is left reads as a person would have typed it.
 */
void table_row_tidy(GString *row);

/* Of a row as it was saved: */

/* Whether a heading and the first row below it show a column that must not be taken for a heap: one
 * that counts the rows, or labels them. */
gboolean table_has_other_column(const char *heading, const char *row);

/* Whether it is like `0,1,2`, which is how pandas heads columns that have no names. */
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

/* Whether one of several cells of numbers holds several itself, with `inner` between them. */
gboolean table_row_nests(const char *row, char inner);
