/* The kernel's inner loop, which searches the splits of a heap for one that has a given value. */
#pragma once

#include <glib.h>

/* `values` points at the value of heap 0, and `rest` at the place of the heap that is split, which
 * may be in another array. Returns the least part from `first` to `last` with
 * values[part] ^ rest[-part] == wanted, or 0 if there is none. `first` must be at least 1. It reads
 * only the values of those parts and of their counterparts, even with vector instructions. */
typedef gsize (*SplitScan)(const guint16 *values, const guint16 *rest, gsize first, gsize last,
                           guint wanted);

/* Returns the fastest scan that instructions_choose() allows. */
SplitScan split_scan_choose(void);
