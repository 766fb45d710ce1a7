/* Gathers the values of a range of heaps for a plot, in memory that does not depend on their
 * number. The range is divided into columns, and each column remembers only which values occur in
 * it. */
#pragma once

#include "game/rules.h"

#define GRID_MAX_COLUMNS 440
/* While every value is below this, each has a level of its own. Larger ones share levels. */
#define GRID_LEVELS 4096

typedef struct {
  guint64 from, to; /* The first heap and the last. */
  guint64 heaps_per_column;
  guint n_columns;
  guint64 largest_value;
  guint shift; /* A value's level is value >> shift. */
  /* Bit p of a cell is set if a heap of parity p in that column has a value of that level. */
  guint8 cells[GRID_MAX_COLUMNS][GRID_LEVELS];
  /* counts[p][v] is how many of the heaps counted have parity p and value v. */
  guint64 counts[2][GRID_LEVELS];
} Grid;

/* Returns an empty grid. Free it with g_free. */
Grid *grid_new(guint64 from, guint64 to);

/* The last heap of the column that holds `heap`. */
guint64 grid_column_end(const Grid *grid, guint64 heap);

/* Adds the value of a heap. One below the range is not drawn, but helps to tell what is rare. */
void grid_add(Grid *grid, guint64 heap, guint64 value);

/* Which values are rare; see "Rare and common values" in engine/docs/nim-values.md. */
typedef struct {
  guint mask;        /* 0 if the game has no rare values that we know of. */
  guint swaps_on[2]; /* swaps_on[p] is 1 if the classes swap on the heaps of parity p. */
} RareValues;

/* Finds the mask under which the fewest of the heaps added are rare, if those are few. */
RareValues grid_find_rare_values(const Grid *grid, const Rules *rules);

static inline gboolean rare_values_contain(const RareValues *rare, guint parity, guint value) {
  return rare->mask != 0 && (guint)__builtin_parity(value & rare->mask) == rare->swaps_on[parity];
}
