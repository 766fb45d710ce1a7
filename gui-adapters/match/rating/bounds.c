#include "match/rating/bounds.h"

#include <math.h>

/* With this lead, a loss is not expected in 2^64 games. */
#define CERTAIN_LEAD 10000
#define N_BISECTIONS 50

static double log_chance_of_all(const GArray *sweeps, double shift) {
  double sum = 0;
  for (guint i = 0; i < sweeps->len; i++) {
    Sweep sweep = g_array_index(sweeps, Sweep, i);
    sum -= sweep.n_games * log1p(pow(10, -(sweep.lead + shift) / 400));
  }
  return sum;
}

double bounds_find_shift(const GArray *sweeps) {
  g_assert(sweeps->len > 0);
  /* The least lead must reach 0, or that game alone would be lost more often than won. */
  double low = -INFINITY;
  for (guint i = 0; i < sweeps->len; i++)
    low = MAX(low, -g_array_index(sweeps, Sweep, i).lead);
  double high = low + CERTAIN_LEAD;
  for (int i = 0; i < N_BISECTIONS; i++) {
    double middle = (low + high) / 2;
    if (log_chance_of_all(sweeps, middle) < -G_LN2)
      low = middle;
    else
      high = middle;
  }
  return low;
}
