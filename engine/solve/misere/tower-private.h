/* How a tower stores its sets. Only tower.c and lost-set.c include this.
 *
 * Level k holds sets of sums of the lowest k layers, so its top layer is layer k - 1. Slice j of a
 * set is the set of all sums X of the other layers such that X plus j copies of the top layer is in
 * the set. A slice is thus a set of level k - 1, and a set is stored as the lasso of its slices. */
#pragma once

#include "solve/misere/lasso.h"
#include "solve/misere/tower.h"

/* With no layers there is only one sum, the empty one. So level 0 has just these two sets. */
enum { BASE_SET_NO_SUMS = 0, BASE_SET_EMPTY_SUM = 1, N_BASE_SETS };

/* About what the allocator and an array's slot add to the size of a stored NumberList. */
#define LIST_OVERHEAD_BYTES 32

typedef struct {
  guint id;
  Bitset intersecting; /* The ids of the sets of this level that share a sum with this one. */
  gint16 *shifts;      /* The id of its shift by each layer, or NO_SET until that is computed. */

  /* These two are caches for lost-set.c. */
  NumberList *option_shifts; /* Its shifts by the options of the next layer up, or NULL. */
  GPtrArray *certificates;   /* Each is a NumberList of exits for which this is the lost set. */

  Lasso *slices; /* The ids of its slices, normalized. NULL at level 0. */
} SumSet;

/* A set that level_shift_set is working on, and the slices of its shift that are known so far. */
typedef struct {
  SumSet *set;
  Lasso shifted;
} PendingShift;

typedef struct {
  PendingShift *pending; /* Working space: a shift needs at most one at each level. */
  GPtrArray *sets;       /* Each SumSet, at the index that is its id. */
  GHashTable *by_slices; /* Finds a SumSet from its lasso. */
  GPtrArray *options;    /* The options of this level's top layer. */
  gsize reserved_bytes;  /* The memory to give back to the effort when the level is removed. */
} Level;

struct Tower {
  Effort *effort;
  Level levels[TOWER_MAX_LAYERS + 1];
  guint height;
  gboolean too_large;
};

/* The set with this id, which the level owns. `level` must be at most the tower's height. */
static inline SumSet *level_get_set(const Tower *tower, guint level, guint id) {
  return tower->levels[level].sets->pdata[id];
}

/* The number of sets stored in the level. Their ids are the numbers below it. */
static inline guint level_count_sets(const Tower *tower, guint level) {
  return tower->levels[level].sets->len;
}

/* Reserves memory for as long as the level exists. Returns FALSE if the tower is too large, which
 * it becomes if the memory is refused. */
gboolean level_reserve_memory(Tower *tower, guint level, gsize bytes);

/* Returns the id of the set with these slices, which is added if it is new, or NO_SET. The lasso is
 * normalized in place, and stays the caller's. */
int level_intern_set(Tower *tower, guint level, Lasso *slices);

/* Like tower_shift, for a set of any level. The layer must be below `level`. */
int level_shift_set(Tower *tower, guint level, guint id, guint layer);
