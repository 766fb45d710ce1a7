#include "base/random.h"

guint64 random_next(Random *random) {
  guint64 z = random->state += 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31);
}

void random_mix(Random *random, guint64 value) {
  random->state = random_next(random) ^ value;
}

guint64 random_between(Random *random, guint64 low, guint64 high) {
  guint64 span = high - low + 1;
  if (span == 0)
    return random_next(random);
  /* The draws below 2^64 mod span would favour small results. */
  guint64 unfair = (0 - span) % span;
  guint64 draw;
  do
    draw = random_next(random);
  while (draw < unfair);
  return low + draw % span;
}

double random_fraction(Random *random) {
  return (double)(random_next(random) >> 11) * 0x1p-53;
}

guint32 random_fresh_seed(void) {
  return (guint32)g_random_int_range(1, G_MAXINT32);
}
