/* Finds the moves on one heap that reach a goal, given a number for every smaller heap. */
#pragma once

#include "game/rules.h"
#include "solve/values/sequence.h"

typedef struct {
  const Rules *rules;
  const Sequence *sequence;
  /* Of the numbers of the two parts that a move leaves. */
  gboolean (*is_goal)(guint first, guint second, gconstpointer goal);
  gconstpointer goal;
  Effort *effort; /* or NULL, to go on whatever it costs */
} MoveFilter;

/* Visits them in order. FALSE if the visitor or the effort stopped it. With a period, a heap of any
 * size costs no more than the preperiod and the period for each move found. */
gboolean move_filter_visit(const MoveFilter *filter, gsize heap, guint64 size, MoveVisitor visit,
                           gpointer data);
