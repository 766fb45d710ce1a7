/* Parses a list of heaps as people type it: 3/4/5, 3 4 5, 3,4,5, 1;3;5;7, (3, 4, 5) or [3,4,5].
 *
 * A comma or a space may also be a thousands separator. Reading 1,000 as two heaps would answer a
 * question that the user did not ask, so a list that seems to contain such a separator is refused.
 */
#pragma once

#include "game/position.h"

/* Appends the heaps to `position`, and moves the cursor to the first word after them. On failure
 * some of the heaps may have been appended. */
gboolean heap_list_parse(Position *position, const char **cursor, GError **error);

/* Sets an error which says that `digits` looks like one number with a thousands separator. Returns
 * FALSE. */
gboolean heap_list_thousands_error(Word digits, GError **error);
