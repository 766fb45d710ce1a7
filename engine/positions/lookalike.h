/* Rows that read as heaps, but that a spreadsheet may have made of something else. */
#pragma once

#include "io/line.h"

/* Refuses a line that holds a spreadsheet's error, which would pass for a comment. */
gboolean lookalike_check_line(const Line *line, GError **error);

/* These take the line without its comment, and its tidy row. */

/* Refuses a row that is more likely something else. */
gboolean lookalike_check_row(const Line *line, const char *row, GError **error);

/* What else a row may be, where heaps are as likely meant, or NULL. */
const char *lookalike_find_doubt(const Line *line, const char *row);
