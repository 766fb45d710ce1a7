/* The kernel for games with no sparse space. It finds the value of every split of each rest, once
 * for all the takes that leave that rest. See engine/docs/nim-values.md. */
#pragma once

#include "game/families/heap-game.h"
#include "solve/kernel/team.h"
#include "solve/sequence.h"

typedef struct DenseKernel DenseKernel;

/* It borrows its arguments. Every run must be given the same table. */
DenseKernel *dense_kernel_new(const HeapGame *game, Team *team);
void dense_kernel_free(DenseKernel *kernel);

/* About what the next heap of a table of `count` values would cost, in marks. `largest` is
 * the largest value in the table. */
guint64 dense_kernel_cost(const DenseKernel *kernel, guint64 count, guint largest);

/* As kernel_run(), with this many workers. */
gboolean dense_kernel_run(DenseKernel *kernel, Sequence *values, guint largest, guint64 end,
                          guint n_workers);
