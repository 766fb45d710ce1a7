/* Recognizes the heading of a table, and compares it with a row. Unless the user names the columns,
 * every number in a row is read as a heap, so a column of ids or labels would change each position.
 * The commonest such columns are refused. No list of them is complete, so others get a note. */
#pragma once

#include <glib.h>

/* Whether a row is a heading, and not data. Ask this only of rows above the first position. */
gboolean table_is_heading(const char *row);

/* Whether a heading is one word and then several numbers, as `x,4,5` and `x 3/4/5` are. */
gboolean heading_may_be_position(const char *heading);

/* Whether the row is like `0,1,2`, which is how pandas heads columns that have no names. */
gboolean table_is_column_numbers(const char *row);

/* Whether the row is like `,0,1,2`: the same, above an index. */
gboolean table_is_pandas_heading(const char *row);

/* Appends to `columns`, as guint from 0, those that do not hold heaps: each with a name such as
 * "id" or "label", and any before the first name. */
void heading_find_non_heaps(const char *heading, GArray *columns);

/* Whether the row has a number in one of those columns. A number that is alone in its row does not
 * count: it is the position, even under a name such as "number". */
gboolean table_has_number_in(const GArray *columns, const char *row);

/* Whether the first row starts with its own number, in a column for which the heading has no cell.
 * R and pandas can write such a table. */
gboolean heading_lacks_index(const char *heading, const char *first_row);

/* Lists the columns that are read as heaps, as in "'points', 'move'". Returns NULL if their names
 * are plainly those of heaps, or if the row is one whole position. The caller frees the list. */
char *heading_list_doubtful_heaps(const char *heading, const char *first_row);
