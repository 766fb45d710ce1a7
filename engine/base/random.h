/* Seeded random numbers (SplitMix64). A generator is seeded for every move and every opening, so
 * seeding must be cheap. Seeding a GRand is not. */
#pragma once

#include <glib.h>

/* Any value of `state` is a valid seed. A Random owns no memory. */
typedef struct {
  guint64 state;
} Random;

/* Uniform over all 64-bit numbers. */
guint64 random_next(Random *random);

/* Makes all later numbers depend on `value`. */
void random_mix(Random *random, guint64 value);

/* Uniform from `low` to `high`, both included. `low` must not exceed `high`. */
guint64 random_between(Random *random, guint64 low, guint64 high);

/* Uniform in [0, 1). */
double random_fraction(Random *random);

/* A seed from 1 to 2^31 - 1 that differs from run to run. */
guint32 random_fresh_seed(void);
