/* Recognizes the heading of a table, and works out what it says about the columns. Every number in
 * a row is read as a heap, so a column that numbers or labels the rows would silently change each
 * position. The heading is our only way to detect such a column. */
#pragma once

#include <glib.h>

/* Whether a row is a heading, and not data. Ask this only of rows above the first position. */
gboolean table_is_heading(const char *row);

/* Whether the row is like `0,1,2`, which is how pandas heads columns that have no names. */
gboolean table_is_column_numbers(const char *row);

/* Initialize it to {0}, which stands for no heading, and free it with heading_clear. */
typedef struct {
  /* For each column, whether its name shows that it does not hold heaps. The array ends at the last
   * such column, so it is empty if there is none. */
  GByteArray *is_non_heap;
  guint n_names; /* How many cells of the heading are not empty. */
  /* Only commas or spaces separate the names, so the line may be a title in ordinary prose. */
  gboolean may_be_title;
} Heading;

/* Replaces `heading` with what this row says. */
void heading_parse(Heading *heading, const char *row);
void heading_clear(Heading *heading);

/* Whether the row has a number that is not a heap: one under a name such as "id" or "label", or in
 * a column before the first name. */
gboolean heading_has_non_heap_number(const Heading *heading, const char *row);

typedef enum { INDEX_NONE, INDEX_POSSIBLE, INDEX_CERTAIN } IndexEvidence;

/* R and pandas can write each row's number in a first column for which the heading has no cell.
 * Judges from the first row of data whether this table has such an index column. */
IndexEvidence heading_find_unnamed_index(const Heading *heading, const char *first_row);
