/* The one way to ask for a heap's nim-value, or for the moves that leave a given value. The answer
 * comes from a formula, from the table, from a period, or from a window beyond the table, and any
 * of the last three may have been saved by an earlier run. */
#pragma once

#include "solve/values/formula.h"
#include "solve/values/values.h"

typedef struct {
  const HeapFormula *formula; /* NULL if the game has none. */
  Values table;
} HeapValues;

/* Borrows the rules and the effort. */
HeapValues *heap_values_new(const Rules *rules, Effort *effort);
void heap_values_free(HeapValues *values);

/* The size up to which the value of every heap takes no work. It never falls. */
guint64 heap_values_reach(const HeapValues *values);

/* The next three return FALSE if the effort or the memory ran out. */

gboolean heap_values_get(HeapValues *values, guint64 size, UInt128 *value);

/* Visits the wanted moves in order. It also returns FALSE if the visitor stopped. */
gboolean heap_values_each_move(HeapValues *values, const WantedMoves *wanted);

/* Finds any one such move, which must exist. If the values are at hand, no limit on nodes stops it.
 */
gboolean heap_values_find_move(HeapValues *values, guint64 size, guint64 value, Move *move);
