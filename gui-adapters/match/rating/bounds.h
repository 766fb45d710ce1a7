/* Bounds on ratings that have no finite estimate, as Ordo gives them. Whoever won all its games is
 * the more likely to have done so the stronger it is. Its floor is the rating at which that chance
 * is one half. A ceiling is the same for losses. */
#pragma once

#include <glib.h>

/* Games that one side all won, and by how much Elo that side is ahead before any shift. */
typedef struct {
  double lead, n_games;
} Sweep;

/* Returns what must be added to every lead for all the games to be won with a probability of one
 * half. The array of Sweep must hold at least one game. */
double bounds_find_shift(const GArray *sweeps);
