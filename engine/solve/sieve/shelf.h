/* The sieves that one game keeps between questions.
 *
 * A position that none of them holds gets a new one of just its own size. When that keeps
 * happening, as in a file of positions, each miss also pays as much again towards one sieve that
 * holds all the positions so far. So no question costs more than twice its own sieve, and all of
 * them together cost little more than twice that large one. */
#pragma once

#include "solve/sieve/sieve.h"

/* Start from {{shape, rules, effort, has_values}}. */
typedef struct {
  Sieve plan;     /* Its bounds are those of the last position that needed a sieve. */
  GQueue sieves;  /* The latest used comes first. */
  Position hull;  /* Bounds that hold every position that has missed, with all heaps equal. */
  Sieve *growing; /* The sieve of those bounds, which is also in `sieves`; or NULL. */
  guint n_misses;
} Shelf;

void shelf_clear(Shelf *shelf);

/* Returns a sieve that needs no more work for the position, or NULL. */
Sieve *shelf_find(Shelf *shelf, const Position *position);

/* Returns the sieve that holds the position and has least work left, which may be new. It lasts
 * until the next call. Returns NULL if the effort or the memory does not allow one. */
Sieve *shelf_obtain(Shelf *shelf, const Position *position);

/* The size of the position's own sieve. Returns FALSE if the effort ran out. */
gboolean shelf_measure(Shelf *shelf, const Position *position, SieveSize *size);

/* What any of the sieves knows already. The shelf must have no values. */
Outcome shelf_outcome(const Shelf *shelf, const Position *position);
