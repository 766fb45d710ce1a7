#include "solve/misere/lasso.h"

#include <string.h>

/* Whether the cycle consists of its first `period` items, repeated a whole number of times. */
static gboolean cycle_repeats_every(const Lasso *lasso, guint period) {
  const guint16 *cycle = lasso->items + lasso->cycle_start;
  guint length = lasso_period(lasso);
  return length % period == 0 &&
         memcmp(cycle, cycle + period, (length - period) * sizeof *cycle) == 0;
}

void lasso_normalize(Lasso *lasso) {
  guint period = 1;
  while (!cycle_repeats_every(lasso, period))
    period++;
  /* While the prefix ends as the cycle does, the cycle can start one item earlier. */
  guint start = lasso->cycle_start;
  while (start > 0 && lasso->items[start - 1] == lasso->items[start - 1 + period])
    start--;
  lasso->cycle_start = (guint16)start;
  lasso->length = (guint16)(start + period);
}

guint lasso_hash(gconstpointer data) {
  const Lasso *lasso = data;
  guint hash = lasso->cycle_start;
  for (guint i = 0; i < lasso->length; i++)
    hash = hash * 4099 + lasso->items[i];
  return hash;
}

gboolean lasso_equal(gconstpointer a, gconstpointer b) {
  const Lasso *first = a, *second = b;
  return first->length == second->length && memcmp(first, second, lasso_bytes(first)) == 0;
}
