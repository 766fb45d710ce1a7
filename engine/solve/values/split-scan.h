/* The kernel's inner loop, which searches the splits of a heap for one that has a given value. */
#pragma once

#include <glib.h>

/* Returns the least part from `first` to `last` with values[part] ^ values[rest - part] == wanted,
 * or 0 if there is none. `first` must be at least 1, and `last` at most `rest`. It reads only the
 * values of those parts and of their counterparts, even when it uses vector instructions. */
typedef gsize (*SplitScan)(const guint16 *values, gsize rest, gsize first, gsize last,
                           guint wanted);

/* Returns the fastest scan that this processor can run, or the one in plain C if BOUTON_PORTABLE is
 * set in the environment. */
SplitScan split_scan_choose(void);
