/* Random positions with a wanted outcome, for openings and training sets. */
#pragma once

#include "solve/solver.h"

typedef struct {
  gsize n_heaps;
  guint64 min, max; /* of a heap */
} Shape;

/* One try at an unfinished position with p1 to move. OUTCOME_UNKNOWN accepts any outcome. */
gboolean sample_position(Solver *solver, Shape shape, Outcome wanted, Random *random,
                         Position *position);

/* An unfinished position of a size that suits a game, as likely won as lost for p1. */
void sample_opening(Solver *solver, Random *random, Position *position);
