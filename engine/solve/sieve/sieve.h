/* A sieve works up from the end of a game, through every position below some bounds.
 *
 * The positions are numbered so that every move leads to a smaller number. The first that does not
 * reach a lost position is itself lost. Few are, so it pays to pass on what reaches each lost one,
 * where a search would try every move of every position.
 *
 * The same work gives nim-values, in layers. The lost positions have the value 0. Leave them out,
 * and the lost positions of what remains have the value 1, and so on.
 *
 * The work can stop at any moment and go on later. What is known until then is proven. */
#pragma once

#include "solve/solver.h"

typedef struct Sieve Sieve;

/* The number of a position that lies beyond the bounds. */
#define NOT_INSIDE G_MAXUINT64

/* Each figure is infinity if the bounds are far too large. */
typedef struct {
  double n_positions;
  double bytes; /* Apart from the values. */
  double nodes; /* For one layer. */
} SieveSize;

/* How the positions of some families are numbered and sieved. */
typedef struct {
  gboolean ignores_empty_end; /* Positions with more heaps and with fewer fit in one sieve. */
  /* Sets the least bounds that hold the position. If this is NULL, they are its heaps. */
  void (*outline)(const Rules *rules, const Position *position, Position *bounds);
  /* It may read only `rules`, `bounds` and `has_values`. */
  SieveSize (*measure)(const Sieve *sieve);
  /* Sets `state`. Returns FALSE if the system refuses the memory. */
  gboolean (*start)(Sieve *sieve);
  void (*free_state)(gpointer state);
  guint64 (*number)(const Sieve *sieve, const Position *position);
  /* Works until `n_passed` exceeds the number, and calls sieve_record for each lost position if the
   * sieve has values. Returns FALSE if the effort ran out first. */
  gboolean (*run)(Sieve *sieve, guint64 number);
  /* Prepares for the next layer, which leaves out the positions that have a value. It may be NULL.
   */
  void (*restart)(Sieve *sieve);
  /* For a sieve without values. It may be known beyond `n_passed`. */
  Outcome (*outcome)(const Sieve *sieve, guint64 number);
} SieveShape;

extern const SieveShape sieve_box;   /* Circular Nim and Moore's Nim. */
extern const SieveShape sieve_rows;  /* Chomp and Staircase Nim. */
extern const SieveShape sieve_queen; /* The values of Wythoff's game. */

struct Sieve {
  /* These say which sieve it is. It borrows all but the bounds. */
  const SieveShape *shape;
  const Rules *rules;
  Effort *effort;
  gboolean has_values;
  Position bounds;

  SieveSize size;
  gsize reserved_bytes;
  gpointer state;
  guint64 n_positions, n_passed; /* The numbers below `n_passed` are decided in this layer. */
  guint16 *values;               /* For each position, its value plus 1, or 0 until it is known. */
  guint layer;
  gboolean has_found; /* Some position has this layer's value. */
};

static inline void sieve_record(Sieve *sieve, guint64 number) {
  sieve->values[number] = (guint16)(sieve->layer + 1);
  sieve->has_found = TRUE;
}

/* `plan` has only the members that say which sieve it is. These count the values too. */
SieveSize sieve_measure(const Sieve *plan);

/* Makes a sieve that has done no work yet, or returns NULL if it does not fit in memory. */
Sieve *sieve_new(const Sieve *plan);
void sieve_free(Sieve *sieve);

/* About how many nodes it needs to decide the position and all its options, or to find its value.
 * That is 0 only if it needs none, and infinity if the position is not inside. */
double sieve_work_left(const Sieve *sieve, const Position *position);

/* The next three return FALSE if the effort ran out first, or a value would pass 65,534. */

/* Works until it is known which of the position and its options have this value. A sieve without
 * values knows only 0, which stands for a loss. The position must be inside. */
gboolean sieve_run(Sieve *sieve, const Position *position, guint64 value);

gboolean sieve_find_value(Sieve *sieve, const Position *position, guint64 *value);

/* Works until everything is known of every position. */
gboolean sieve_finish(Sieve *sieve);

/* Whether the position is known to have this value. */
gboolean sieve_has_value(const Sieve *sieve, const Position *position, guint64 value);

/* For a sieve without values. It is unknown if the position is not inside, or not yet decided. */
Outcome sieve_outcome(const Sieve *sieve, const Position *position);
