/* Finds each heap's candidate: the least common value that no move reaches. That is the heap's
 * nim-value unless a smaller rare value is missing too, which rare-check.h looks into.
 *
 * Only the moves that do not split, and the splits with a rare part, can reach a common value, so
 * no others are tried. See engine/docs/nim-values.md. */
#pragma once

#include "solve/kernel/sparse-space.h"
#include "solve/kernel/view.h"

/* Candidates are found, and then checked, for a batch of up to this many heaps. */
#define BATCH_SIZE 256
/* Every value in the view must be below this. A candidate is then below twice as much. */
#define CANDIDATE_VALUE_BOUND 1024

typedef struct Candidates Candidates;

/* It borrows its arguments. The space must have a mask. */
Candidates *candidates_new(const HeapGame *game, const SparseSpace *space, Effort *effort);
void candidates_free(Candidates *candidates);

/* Writes the candidates of the `n_heaps` heaps from `view->count` on into the view, without
 * counting them. There may be up to BATCH_SIZE, and each is computed as if those before it were the
 * true values. The space must list every rare heap of the view. A window must be wider than the
 * last of them by twice MAX_SPLITTING_GAME_TAKE.
 *
 * Returns the work done in nodes, which is at least 1, or 0 if the clock ended the work or memory
 * was refused. */
guint64 candidates_find(Candidates *candidates, const View *view, guint n_heaps);

/* Does most of the work of candidates_find() for the whole batch at `first`, before the view has
 * reached it: it tries the rare parts that leave a heap which the view holds already. `first` must
 * be a multiple of BATCH_SIZE. Returns as candidates_find() does. */
guint64 candidates_prepare(Candidates *candidates, const View *view, guint64 first);

/* The bytes that its codes take if no rare heap is larger than this. */
gsize candidates_code_bytes(guint64 last_rare);

/* About how many bytes it holds at present. */
gsize candidates_memory(const Candidates *candidates);

/* Forgets all that was derived from the values of the heaps from `heap` on. This must be called if
 * a candidate proves wrong, and with 0 if the mask changes or the view jumps. */
void candidates_forget_from(Candidates *candidates, guint64 heap);
