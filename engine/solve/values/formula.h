/* The heap games whose nim-values have a formula: Lasker's Nim, halving and divisors. They need no
 * table, so normal play is exact at once for any heaps. None of this holds in misère play. */
#pragma once

#include "base/uint128.h"
#include "game/rules.h"
#include "solve/effort.h"

/* A move on a single heap of this size is wanted if it leaves this value. */
typedef struct {
  guint64 size, value;
  MoveVisitor visit;
  gpointer data;
} WantedMoves;

typedef struct {
  const char *explanation; /* A sentence that gives the formula. */
  UInt128 (*value)(guint64 size);
  /* Visits the wanted moves in order. Returns FALSE if the visitor or the clock stopped it. */
  gboolean (*each_move)(const WantedMoves *wanted, Effort *effort);
} HeapFormula;

/* Returns the formula for a heap game, or NULL if it has none. */
const HeapFormula *heap_formula_of(const Rules *rules);
