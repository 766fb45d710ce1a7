/* The kernel for games in which a new rare heap is an exception. For a batch of heaps it finds the
 * values that they have if none of them is rare (candidates.h), and then proves that none is
 * (rare-check.h). It works on a whole table or on a window. See engine/docs/nim-values.md. */
#pragma once

#include "solve/kernel/candidates.h"

/* The view must hold this many values before this kernel can extend it. */
#define SPARSE_KERNEL_MIN_VALUES 1024

typedef struct SparseKernel SparseKernel;

/* It borrows its arguments. Every run must be given a view of the same game. */
SparseKernel *sparse_kernel_new(const HeapGame *game, const SparseSpace *space, Effort *effort);
void sparse_kernel_free(SparseKernel *kernel);

typedef enum {
  SPARSE_DONE,      /* the view has reached the end, or the effort has run out */
  SPARSE_RARE_HEAP, /* the last heap appended is rare, and must be listed before the next run */
  SPARSE_UNDECIDED, /* the next heap has no move to some rare value that a window can see */
  SPARSE_UNFIT,     /* memory was refused, or a value has reached CANDIDATE_VALUE_BOUND */
} SparseResult;

/* Appends proven values to the view until it holds `end` of them, for which it must have room.
 * The space must have a mask, and candidates_find() says what else is needed. It may use the
 * effort's threads, but leaves none at work. The view's room beyond its new count may have been
 * written. */
SparseResult sparse_kernel_run(SparseKernel *kernel, View *view, guint64 end);
