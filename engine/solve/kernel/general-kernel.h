/* The kernel that suits any game. It marks a few splits of each heap, and scans the others for the
 * values that are still missing (mex.h). See engine/docs/nim-values.md. */
#pragma once

#include "solve/kernel/sparse-space.h"
#include "solve/kernel/team.h"

typedef struct GeneralKernel GeneralKernel;

/* It borrows its arguments. Every run must be given the same table. */
GeneralKernel *general_kernel_new(const HeapGame *game, SparseSpace *space, Team *team);
void general_kernel_free(GeneralKernel *kernel);

/* As kernel_run(), with this many workers. The space must be up to date, with room for every heap
 * of the run, and the run keeps its list complete. */
gboolean general_kernel_run(GeneralKernel *kernel, Sequence *values, guint64 end, guint n_workers);
