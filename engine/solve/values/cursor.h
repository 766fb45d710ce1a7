/* A cursor moves up through the heaps beyond a table, and keeps only the latest values. */
#pragma once

#include "solve/kernel/sparse-kernel.h"

/* A cursor keeps at least this many of the values that it has computed, so that a caller may look
 * ahead and then read them. It also computes at most this many in one step. */
#define CURSOR_STEP 32768

typedef struct {
  const Sequence *table;
  SparseKernel *kernel;
  View view; /* It holds nothing until cursor_start_at(). */
  guint64 width;
} Cursor;

/* The most memory that a cursor takes. It reserves none of that from the effort. */
gsize cursor_bytes(guint64 width);

/* The cursor borrows its arguments. It uses only the moves that leave one of the `width` latest
 * heaps. Returns FALSE if memory is refused; cursor_clear() must be called either way. */
gboolean cursor_init(Cursor *cursor, const HeapGame *game, const Sequence *table,
                     const SparseSpace *space, guint64 width, Effort *effort);

/* Does nothing to a cursor that is all zeros. */
void cursor_clear(Cursor *cursor);

/* Goes to the heap `end`, given the values of the `width` heaps below it. */
void cursor_start_at(Cursor *cursor, guint64 end, const guint16 *values);

/* Computes one step towards `heap`, which must not be computed yet, and never beyond it. The
 * `width` values before that step stay in the view. */
SparseResult cursor_step(Cursor *cursor, guint64 heap);

static inline gboolean cursor_holds(const Cursor *cursor, guint64 heap) {
  return heap >= cursor->view.base && heap < cursor->view.count;
}
