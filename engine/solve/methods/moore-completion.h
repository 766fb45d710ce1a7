/* Decides whether a partly chosen move of Moore's Nim can be completed to a winning one. */
#pragma once

#include "solve/solver.h"

#define MOORE_MAX_LISTED_HEAPS 64

/* Bit i stands for the i-th heap that is not empty. */
typedef guint64 HeapSet;

static inline guint count_heaps(HeapSet set) {
  return (guint)__builtin_popcountll(set);
}

/* A position of Moore's Nim in the middle of a move, and what the rest of the move may change. */
typedef struct {
  const Rules *rules;
  Effort *effort;
  guint64 sizes[MOORE_MAX_LISTED_HEAPS]; /* before the move */
  int top_column;      /* the highest binary column in which any heap had a 1 before the move */
  HeapSet columns[64]; /* the heaps that have a 1 in each column now; unchosen digits are 0 */
  HeapSet last_found;  /* the heaps that completed the move last time, which are tried first */
} PartialMove;

typedef struct {
  HeapSet untouched; /* the heaps that may still be lowered */
  guint n_spare;     /* how many of them may be */
  int n_unchosen;    /* how many low digits are still free in a heap that is being lowered */
} Choices;

/* Whether the choices can leave a lost position. It is exact if there are none. Otherwise it may
 * wrongly say TRUE in misère play. If the effort runs out it may wrongly say FALSE. */
gboolean moore_can_complete(PartialMove *partial, Choices choices);
