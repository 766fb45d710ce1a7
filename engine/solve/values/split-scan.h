/* The kernel's inner loop: is there a way to split a heap that has a given value? */
#pragma once

#include <glib.h>

/* The least part from `first` to `last` with values[part] ^ values[whole - part] == wanted, or 0.
 */
typedef gsize (*SplitScan)(const guint16 *values, gsize whole, gsize first, gsize last,
                           guint wanted);

/* The fastest that this processor can run. BOUTON_PORTABLE in the environment asks for plain C. */
SplitScan split_scan_choose(void);
