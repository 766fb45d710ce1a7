#include "solve/kernel/kernel.h"

#include "solve/kernel/dense-kernel.h"
#include "solve/kernel/general-kernel.h"
#include "solve/kernel/sparse-kernel.h"
#include "solve/kernel/takes.h"

/* A thread is worth starting only if the table and the run have this many heaps for each thread. */
#define TABLE_HEAPS_PER_THREAD 4096
#define RUN_HEAPS_PER_THREAD 256
/* Each rare heap costs the sparse kernel part of a batch, so it is used only if the latest
 * RECENT_RARE_HEAPS of them are this far apart on average. */
#define MIN_RARE_HEAP_GAP 64
#define RECENT_RARE_HEAPS 8
/* Without a mask, a heap costs the general kernel about this many marks, for each take that splits
 * and each hundred heaps in the table. */
#define GENERAL_MARKS_PERCENT 30

struct Kernel {
  const HeapGame *game;
  guint n_split_takes;
  Effort *effort;
  SparseSpace space;
  Team *team;
  DenseKernel *dense;
  GeneralKernel *general;
  SparseKernel *sparse; /* made when first needed */
  gboolean sparse_is_unfit;
};

static gboolean suits_sparse_kernel(const Kernel *kernel, guint64 count) {
  const SparseSpace *space = &kernel->space;
  if (kernel->sparse_is_unfit || space->mask == 0 || space->span > CANDIDATE_VALUE_BOUND ||
      count < SPARSE_KERNEL_MIN_VALUES)
    return FALSE;
  return space->n_rare < RECENT_RARE_HEAPS ||
         count - space->rare[space->n_rare - RECENT_RARE_HEAPS].size >=
             (guint64)RECENT_RARE_HEAPS * MIN_RARE_HEAP_GAP;
}

/* With a mask, the general kernel marks a split for each rare heap, and spends about as much on
 * witnesses and scans as it would take to mark every value a few times. */
static gboolean suits_dense_kernel(const Kernel *kernel, guint64 count) {
  const SparseSpace *space = &kernel->space;
  guint64 general_cost = space->mask == 0
                             ? kernel->n_split_takes * count * GENERAL_MARKS_PERCENT / 100
                             : kernel->n_split_takes * space->n_rare + 4 * (guint64)space->span;
  return dense_kernel_cost(kernel->dense, count, space->largest) < general_cost;
}

static void run_sparse_kernel(Kernel *kernel, Sequence *values, guint64 end) {
  SparseSpace *space = &kernel->space;
  if (kernel->sparse == NULL)
    kernel->sparse = sparse_kernel_new(kernel->game, space, kernel->effort);
  View table = {values->at, values->at, .count = values->count, .max_part = G_MAXUINT64};
  SparseResult result;
  while ((result = sparse_kernel_run(kernel->sparse, &table, end)) == SPARSE_RARE_HEAP)
    sparse_space_add_if_rare(space, table.count - 1, values->at[table.count - 1]);
  if (result == SPARSE_UNFIT)
    kernel_save_memory(kernel);
  /* The next run may be one of another kernel, which starts at a whole chunk. */
  space->n_classified = values->count = table.count - table.count % CHUNK_SIZE;
  while (space->n_rare > 0 && space->rare[space->n_rare - 1].size >= values->count)
    space->n_rare--;
}

gboolean kernel_run(Kernel *kernel, Sequence *values, guint64 end) {
  guint64 start = values->count;
  if (!sparse_space_update(&kernel->space, values, end - start, kernel->effort))
    return TRUE;
  if (suits_sparse_kernel(kernel, start)) {
    run_sparse_kernel(kernel, values, end);
    return TRUE;
  }
  guint n_workers = team_choose_size(
      kernel->team, MIN(start / TABLE_HEAPS_PER_THREAD, (end - start) / RUN_HEAPS_PER_THREAD));
  if (suits_dense_kernel(kernel, start))
    return dense_kernel_run(kernel->dense, values, kernel->space.largest, end, n_workers);
  return general_kernel_run(kernel->general, values, end, n_workers);
}

void kernel_save_memory(Kernel *kernel) {
  g_clear_pointer(&kernel->sparse, sparse_kernel_free);
  kernel->sparse_is_unfit = TRUE;
}

void kernel_update_space(Kernel *kernel, const Sequence *values) {
  sparse_space_update(&kernel->space, values, 0, kernel->effort);
}

const SparseSpace *kernel_space(const Kernel *kernel) {
  return &kernel->space;
}

Kernel *kernel_new(const Rules *rules, Effort *effort) {
  Kernel *kernel = g_new0(Kernel, 1);
  kernel->game = heap_game_of(rules);
  kernel->n_split_takes = takes_of_game(kernel->game).n_split;
  kernel->effort = effort;
  sparse_space_init(&kernel->space, rules);
  kernel->team = team_new(effort);
  kernel->dense = dense_kernel_new(kernel->game, kernel->team);
  kernel->general = general_kernel_new(kernel->game, &kernel->space, kernel->team);
  return kernel;
}

void kernel_free(Kernel *kernel) {
  g_clear_pointer(&kernel->sparse, sparse_kernel_free);
  general_kernel_free(kernel->general);
  dense_kernel_free(kernel->dense);
  team_free(kernel->team);
  sparse_space_clear(&kernel->space, kernel->effort);
  g_free(kernel);
}
