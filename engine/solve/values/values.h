/* The nim-values of a heap game in normal play, computed on demand and kept. */
#pragma once

#include "solve/values/kernel.h"

typedef struct {
  const Rules *rules;
  Effort *effort;
  Sequence known;
  Kernel *kernel;
  guint64 next_look; /* for a period */
  guint64 tried;     /* the periods that this look has ruled out */
  gboolean full;     /* the table can grow no more */
} Values;

/* Borrows the rules and the effort. */
void values_init(Values *values, const Rules *rules, Effort *effort);
void values_clear(Values *values);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Values, values_clear)

/* TRUE once every value up to `heap` is known. */
gboolean values_extend_to(Values *values, guint64 heap);

/* Looks for a period in exactly the values up to `heap`. They must not be extended afterwards. */
void values_find_period(Values *values, guint64 heap);

/* Whether a theorem can prove a period for these rules at all. */
gboolean values_can_prove_period(const Rules *rules);
