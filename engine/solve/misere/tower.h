/* The lost positions among all sums of a few games, in misère play, found exactly.
 *
 * The games are stacked in layers, and each one's options are sums of lower ones. A set of sums is
 * a node: for each number of copies of the top game, it names a node one layer down, in a list that
 * ends in a loop. Equal sets are the same node. README.md has the argument. */
#pragma once

#include "solve/effort.h"
#include "solve/misere/bitset.h"

#define TOWER_MAX_LAYERS 1000
#define NO_NODE (-1)

typedef struct Tower Tower;

Tower *tower_new(Effort *effort);
void tower_free(Tower *tower);

guint tower_height(const Tower *tower);

/* Takes `options`, an array of List: each is a sum, as the numbers of its layers, from 0. */
void tower_push(Tower *tower, GPtrArray *options);
void tower_truncate(Tower *tower, guint height);
const GPtrArray *tower_options(const Tower *tower, guint layer);

/* These give a node of the top layer, or NO_NODE if the effort ran out or the tower is stuck. What
 * they have worked out is kept. */
int tower_solve(Tower *tower);
/* The sums that are in the set once a copy of that layer's game is added. */
int tower_shift(Tower *tower, int node, guint layer);

gboolean tower_holds_empty_sum(const Tower *tower, int node);
gboolean tower_nodes_meet(const Tower *tower, int a, int b);

/* It has passed its limits or the memory allowed, as an infinite quotient must. */
gboolean tower_is_stuck(const Tower *tower);
