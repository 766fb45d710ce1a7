/* A list of heaps as people type it: 3/4/5, 3 4 5, 3,4,5, 1;3;5;7, (3, 4, 5) or [3,4,5]. */
#pragma once

#include "game/position.h"

/* Adds the heaps to `position`, and leaves the cursor at the first word after them. */
gboolean heap_list_parse(Position *position, const char **cursor, GError **error);

/* The error for numbers that are likely one. */
gboolean heap_list_refuse_thousands(Word pair, GError **error);
