/* Removes what other formats put around a position: Markdown's fences and tables, EPD's operations
 * and OpenSpiel's player. */
#pragma once

#include "io/text-file.h"

typedef enum { FENCE_NONE_YET, FENCE_OPEN, FENCE_CLOSED } FenceState;

/* Like text_file_next, but skips Markdown's fences, the rule under a table's heading and, with a
 * note, prose after a closing fence. A row such as `| 3 | 4 |` gets tabs between its cells. Start
 * `fence` at FENCE_NONE_YET. */
gboolean markup_next_line(TextFile *file, FenceState *fence, Line *line, GError **error);

/* Cuts the operations off a line such as `3/4/5 p1 bm a2; id "x";`. */
void markup_drop_epd_operations(Line *line);

/* Rewrites OpenSpiel's `(1): 1 3 5 7` as `1 3 5 7 p2`, and leaves any other row alone. */
void markup_convert_openspiel(GString *row);

/* Fails if the line starts a JSON object. The message gives a command that converts the file. */
gboolean markup_check_not_json(const TextFile *file, const Line *line, GError **error);
