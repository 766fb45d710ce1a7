/* A count that may pass 64 bits, as the length of a game on many large heaps does. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 high, low;
} Tally;

static inline Tally tally_plus(Tally tally, guint64 amount) {
  guint64 low = tally.low + amount;
  return (Tally){tally.high + (low < amount), low};
}

static inline Tally tally_minus(Tally tally, guint64 amount) {
  return (Tally){tally.high - (tally.low < amount), tally.low - amount};
}

static inline gboolean tally_is_below(Tally tally, guint64 bound) {
  return tally.high == 0 && tally.low < bound;
}

int tally_compare(Tally a, Tally b);
void tally_write(Tally tally, GString *out);
