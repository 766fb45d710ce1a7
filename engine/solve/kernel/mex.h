/* Finds the nim-value of a heap: the mex of its options, which is the least value that no move
 * reaches. This is the part of the general kernel that each thread runs on its own heaps.
 *
 * A move takes some objects and splits the `rest` into two parts. The split is "near" if its
 * smaller part is below MexInput.near, and "far" otherwise. Only a near split, or a move that does
 * not split, can need the value of a heap just below this one. So the work has two phases:
 * mex_prepare() handles far splits, and can run before those values exist; mex_finish() handles
 * what is left, once they do. See engine/docs/nim-values.md. */
#pragma once

#include "solve/kernel/marks.h"
#include "solve/kernel/sparse-space.h"
#include "solve/kernel/split-scan.h"
#include "solve/kernel/takes.h"

#define MAX_WITNESSES 16384

/* What all threads share. The functions here change nothing in it. */
typedef struct {
  Takes takes;
  SplitScan scan;
  SparseSpace *space;
  guint16 *values;  /* the table that is being extended, indexed by heap size */
  guint near;       /* a split is near if its smaller part is below this */
  atomic_uint span; /* a power of two above every value in the table, and so above their XORs */
} MexInput;

/* What mex_prepare() hands to mex_finish(). */
typedef struct {
  Marks *marks; /* indexed by value; the caller allocates VALUE_BOUND + 1 of them */
  guint span;   /* marks[0] to marks[span] are valid, and the others are left over from before */
  /* For each lane, the least value that mex_prepare() found no move to. */
  guint lower_bound[LANES];
} Group;

/* What one worker of the kernel keeps from heap to heap. No other thread uses it. */
typedef struct {
  const MexInput *input;
  Effort *effort; /* only watched, for the clock */
  /* A witness is the smaller part of a split that a scan found. The same part tends to give a
   * needed value for later heaps too, so it is marked for them, which saves their scans. */
  RarePart witnesses[MAX_WITNESSES];
  guint n_witnesses;
  guint witness_limit;  /* how many are worth keeping at present */
  guint n_replaced;     /* modulo n_witnesses, the index of the next to be replaced */
  guint64 recent_heaps; /* heaps computed since witness_limit was last adjusted */
  guint64 recent_scans; /* the cost in marks of the scans that succeeded since then */
  guint64 cost;         /* all work in marks; the caller charges it to the effort and resets it */
} MexFinder;

/* `finder` must be zeroed. It borrows `input` and `effort`, and owns no memory. */
void mex_finder_init(MexFinder *finder, const MexInput *input, Effort *effort);

/* The first phase, for the heaps from `first` to `first + LANES - 1`. It needs the values of the
 * heaps below `first + LANES - near`, and reads no others. No heap that the finder
 * has worked on since its witnesses were last dropped may be beyond the chunk of `first`.
 *
 * This can take many milliseconds, so it returns FALSE, with the group unfit for use, as soon as
 * the clock ends the work. */
gboolean mex_prepare(MexFinder *finder, Group *group, guint64 first);

/* The second phase. Returns the value of `heap`, which is lane `lane` of the prepared group. Every
 * smaller heap must have its value in the table and, if it is rare, be in the list of rare heaps.
 */
guint mex_finish(MexFinder *finder, Group *group, guint64 heap, guint lane);

/* Reports that `n_heaps` more heaps are finished, and now and then adjusts witness_limit. */
void mex_tune_witnesses(MexFinder *finder, guint n_heaps);

/* Must be called when `near` changes, or before the finder goes back to an earlier chunk. */
static inline void mex_drop_witnesses(MexFinder *finder) {
  finder->n_witnesses = 0;
}
