/* Checks a batch of candidates, by finding a move to every rare value below each. It tries one part
 * for all the heaps of the batch at once, with bit planes. See engine/docs/nim-values.md. */
#pragma once

#include "solve/kernel/candidates.h"

typedef struct RareCheck RareCheck;

/* It borrows its arguments. */
RareCheck *rare_check_new(const HeapGame *game, const SparseSpace *space, Effort *effort);
void rare_check_free(RareCheck *check);

typedef struct {
  /* This many candidates, from the first on, are the true values. */
  guint n_proven;
  /* If that is not all of them, this is the least value that the next heap has no move to, among
   * the moves that the view can see. It is rare. */
  guint missing_value;
  guint64 nodes; /* the work done */
} CheckResult;

/* Checks the candidates of the `n_heaps` heaps from `view->count` on. They must not go past a
 * multiple of BATCH_SIZE, and each must be below CANDIDATE_VALUE_BOUND. Returns FALSE, with nothing
 * proven, if the clock ended the work. */
gboolean rare_check_run(RareCheck *check, const View *view, guint n_heaps, CheckResult *result);

/* Must be called if the values from `heap` on were wrong, and with 0 if the view jumps. */
void rare_check_forget_from(RareCheck *check, guint64 heap);

/* About how many bytes it holds at present. */
gsize rare_check_memory(const RareCheck *check);
