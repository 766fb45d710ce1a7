/* The nim-values of a heap game in normal play. They are computed on demand and kept, and the table
 * stops growing once a period is proven. See engine/docs/nim-values.md. */
#pragma once

#include "solve/values/kernel.h"
#include "solve/values/repeating.h"
#include "solve/values/subtraction.h"

/* Callers may use `rules` and `effort`, and read `known`. The other fields are private. */
typedef struct {
  const Rules *rules;
  Effort *effort;
  Sequence known;
  /* At most one of these three is used, and it is made when first needed. */
  Kernel *kernel;
  Subtraction *subtraction;
  Repeating *repeating;
  guint64 next_period_search; /* the size of table at which to search for a period again */
  guint64 periods_ruled_out;  /* how far an interrupted search has come */
  gboolean is_full;           /* the table has met a limit on memory, heaps or values */
} Values;

/* `values` borrows `rules` and `effort`, which must outlive it, and owns its table and kernel. */
void values_init(Values *values, const Rules *rules, Effort *effort);
void values_clear(Values *values);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Values, values_clear)

/* Computes values until `known` covers `heap`. Returns FALSE if the effort runs out or the table is
 * full first. What was computed is kept, so a later call with more effort continues from there. */
gboolean values_extend_to(Values *values, guint64 heap);

/* Tries to prove a period from the values up to `heap` and no others, and leaves the result in
 * `known`. It may shorten the table, so values_extend_to() must not be called afterwards. */
void values_find_period(Values *values, guint64 heap);

/* Whether the periodicity theorem applies to these rules. It does not if the takes have no bound,
 * or if the parts of a split must differ. */
gboolean values_can_prove_period(const Rules *rules);
