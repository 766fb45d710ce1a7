/* The line above a table's first position, and what it says of the columns: every number in a row
 * is read as a heap, so one that counts or labels the rows must be found out. */
#pragma once

#include <glib.h>

/* Whether a row that stands above any position is one. */
gboolean table_is_heading(const char *row);

/* Whether the row is like `0,1,2`, which is how pandas heads columns that have no names. */
gboolean table_numbers_columns(const char *row);

/* Start from {0}. */
typedef struct {
  GByteArray *is_other; /* by column, up to the last that holds no heaps */
  guint n_names;
  gboolean may_be_title; /* nothing but commas or blanks suggests that it has columns */
} Heading;

void heading_read(Heading *heading, const char *row);
void heading_clear(Heading *heading);

/* Whether the row has a number under a name like id or label, or before the first name. */
gboolean heading_finds_other(const Heading *heading, const char *row);

/* R and pandas put each row's number in a column that the heading leaves out. */
typedef enum { INDEX_NONE, INDEX_POSSIBLE, INDEX_CERTAIN } IndexSign;
IndexSign heading_leaves_out_index(const Heading *heading, const char *first_row);
