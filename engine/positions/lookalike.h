/* Detects rows that would parse as heaps, but that a spreadsheet may have made out of something
 * else: a date, a number with thousands separators, or a position with another column beside it. */
#pragma once

#include "io/line.h"

/* Fails if the line holds a spreadsheet's error value, such as #REF!. Call it before the line's
 * comment is dropped, because such a value looks like a comment. */
gboolean lookalike_check_line(const Line *line, GError **error);

/* Fails if the row is more likely to be something other than heaps. `line` has had its comment
 * dropped, and `row` is what table_row_normalize made of it. */
gboolean lookalike_check_row(const Line *line, const char *row, GError **error);

/* For a row that may well be heaps, returns what else it could be, as a static phrase that can
 * follow "may be". Returns NULL if there is no doubt. `has_columns` says that commas separate the
 * names in the heading. The other arguments are as for lookalike_check_row. */
const char *lookalike_find_ambiguity(const Line *line, const char *row, gboolean has_columns);
