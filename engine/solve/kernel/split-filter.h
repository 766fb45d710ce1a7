/* The dense kernel's inner loop, which finds the values of many splits of one rest. */
#pragma once

#include <glib.h>

/* A filter is given at most this many splits, and writes at most FILTER_SPARE values beyond them.
 */
#define MAX_FILTERED_SPLITS 8192
#define FILTER_SPARE 32
/* A filter reads `reached` this many values at a time. */
#define FILTER_BOUND_STEP 64

/* The splits of `rest` whose smaller parts are the `count` heaps from `first` on. */
typedef struct {
  const guint16 *values;
  gsize rest, first, count;
} Splits;

/* Writes the values of the splits to `options`, and returns how many it wrote. It may leave out a
 * value v if reached[v] is not 0, or if v is at least `bound`, which must be a multiple of
 * FILTER_BOUND_STEP. It reads only the values of the parts of those splits. */
typedef gsize (*SplitFilter)(const Splits *splits, const guint8 *reached, guint bound,
                             guint16 *options);

/* Returns the fastest version that instructions_choose() allows. */
SplitFilter split_filter_choose(void);

/* About how many splits that version gets through in the time that it takes to mark one. */
guint split_filter_speed(SplitFilter filter, guint bound);
