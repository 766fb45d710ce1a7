/* A tower is a short list of games, and a store for infinite sets of their sums.
 * engine/docs/misere-quotients.md explains it, with an example.
 *
 * The games are called layers, and are numbered from 0 at the bottom. Each option of a layer is a
 * sum of lower layers. A sum may hold any number of copies of each layer.
 *
 * A set of sums is known by its id, which is below BITSET_CAPACITY. Equal sets have the same id.
 * The ids in this header are those of sets of sums of all the layers, so they mean nothing once a
 * layer has been added or removed. lost-set.h gives the first set to start from. */
#pragma once

#include "solve/effort.h"
#include "solve/misere/bitset.h"

#define TOWER_MAX_LAYERS 1000

/* Stands in place of an id if the effort ran out or the tower became too large. The work done so
 * far is kept, so a call that ran out of effort can be repeated with more. */
#define NO_SET (-1)

typedef struct Tower Tower;

/* Returns a tower with no layers. It borrows the effort, and charges its work and memory to it. */
Tower *tower_new(Effort *effort);
void tower_free(Tower *tower);

/* The number of layers. */
guint tower_height(const Tower *tower);

/* Adds a layer on top, unless the tower is too large, and takes ownership of `options`. That is an
 * array of at least one NumberList. Each is a sum, with a layer's number for each copy in it. */
void tower_push(Tower *tower, GPtrArray *options);

/* Removes all but the lowest `height` layers. What is known about their sums is kept. */
void tower_truncate(Tower *tower, guint height);

/* The options that the layer was pushed with. The tower still owns them. */
const GPtrArray *tower_options(const Tower *tower, guint layer);

/* Returns the shift of a set by a layer, or NO_SET. The shift is the set of all sums X such that X
 * plus one copy of the layer is in the given set. */
int tower_shift(Tower *tower, int set, guint layer);

/* Whether the sum of no layers is in the set. No function here accepts NO_SET as a set. */
gboolean tower_set_contains_empty_sum(const Tower *tower, int set);

/* Whether some sum is in both sets. */
gboolean tower_sets_intersect(const Tower *tower, int a, int b);

/* Whether the tower has reached its limit on layers, on sets, on the length of a lasso or on
 * memory, as it must if a quotient is infinite. It then stays too large for good. */
gboolean tower_is_too_large(const Tower *tower);
