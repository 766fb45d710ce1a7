/* The games that `positions --exclude` leaves out. Two positions are the same game if they differ
 * only in the side to move, or in an order of the heaps or in empty heaps that the rules ignore.
 *
 * Only a hash of each game is kept. A collision can exclude a position wrongly, but never let one
 * through. */
#pragma once

#include "game/rules.h"

typedef struct Exclusion Exclusion;

/* Starts with no games. The rules are borrowed. */
Exclusion *exclusion_new(const Rules *rules);
void exclusion_free(Exclusion *exclusion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exclusion, exclusion_free)

/* Adds the games in a file of positions. Fails at the first line that is not one. `error` must not
 * be NULL. */
gboolean exclusion_add_file(Exclusion *exclusion, const char *path, GError **error);

gboolean exclusion_has(Exclusion *exclusion, const Position *position);
