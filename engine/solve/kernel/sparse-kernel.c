#include "solve/kernel/sparse-kernel.h"

#include "solve/kernel/rare-check.h"

struct SparseKernel {
  const SparseSpace *space;
  Effort *effort;
  Candidates *candidates;
  RareCheck *check;
  /* How the last run left things. What was derived from them holds only if the next starts so. */
  guint64 count;
  guint mask, uses_parity;
};

/* How many of the first `n_heaps` candidates come before one that is too large. */
static guint count_small_candidates(const View *view, guint n_heaps) {
  const guint16 *values = view_at(view, view->count);
  guint bits = 0, count = 0;
  for (guint i = 0; i < n_heaps; i++)
    bits |= values[i];
  if (bits < CANDIDATE_VALUE_BOUND)
    return n_heaps;
  while (values[count] < CANDIDATE_VALUE_BOUND)
    count++;
  return count;
}

static SparseResult run_batch(SparseKernel *kernel, View *view, guint n_heaps) {
  guint64 nodes = candidates_find(kernel->candidates, view, n_heaps);
  if (nodes == 0)
    return effort_is_interrupted(kernel->effort) ? SPARSE_DONE : SPARSE_UNFIT;
  guint n_small = count_small_candidates(view, n_heaps);
  CheckResult checked;
  gboolean is_checked = rare_check_run(kernel->check, view, n_small, &checked);
  effort_spend(kernel->effort, nodes + checked.nodes);
  view->count += checked.n_proven;
  if (checked.n_proven == n_heaps)
    return SPARSE_DONE;
  candidates_forget_from(kernel->candidates, view->count);
  if (!is_checked)
    return SPARSE_DONE;
  if (checked.n_proven == n_small)
    return SPARSE_UNFIT;
  if (view->max_part != G_MAXUINT64)
    return SPARSE_UNDECIDED;
  *view_at(view, view->count++) = (guint16)checked.missing_value;
  return SPARSE_RARE_HEAP;
}

SparseResult sparse_kernel_run(SparseKernel *kernel, View *view, guint64 end) {
  const SparseSpace *space = kernel->space;
  if (view->count != kernel->count || space->mask != kernel->mask ||
      space->uses_parity != kernel->uses_parity) {
    candidates_forget_from(kernel->candidates, 0);
    rare_check_forget(kernel->check);
  }
  SparseResult result = SPARSE_DONE;
  while (result == SPARSE_DONE && view->count < end) {
    guint64 n_heaps = MIN(end - view->count, BATCH_SIZE - view->count % BATCH_SIZE);
    result = run_batch(kernel, view, (guint)n_heaps);
    if (kernel->effort->status != EFFORT_RUNNING)
      break;
  }
  kernel->count = view->count;
  kernel->mask = space->mask;
  kernel->uses_parity = space->uses_parity;
  return result;
}

SparseKernel *sparse_kernel_new(const HeapGame *game, const SparseSpace *space, Effort *effort) {
  SparseKernel *kernel = g_new0(SparseKernel, 1);
  kernel->space = space;
  kernel->effort = effort;
  kernel->candidates = candidates_new(game, space, effort);
  kernel->check = rare_check_new(game, space, effort);
  return kernel;
}

void sparse_kernel_free(SparseKernel *kernel) {
  candidates_free(kernel->candidates);
  rare_check_free(kernel->check);
  g_free(kernel);
}
