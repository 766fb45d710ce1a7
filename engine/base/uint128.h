/* An unsigned 128-bit integer in standard C. The length of a game on many large heaps can pass
 * 64 bits. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 high, low;
} UInt128;

static inline UInt128 uint128_add(UInt128 number, guint64 amount) {
  guint64 low = number.low + amount;
  return (UInt128){number.high + (low < amount), low};
}

static inline UInt128 uint128_subtract(UInt128 number, guint64 amount) {
  return (UInt128){number.high - (number.low < amount), number.low - amount};
}

static inline UInt128 uint128_xor(UInt128 a, UInt128 b) {
  return (UInt128){a.high ^ b.high, a.low ^ b.low};
}

static inline gboolean uint128_is_below(UInt128 number, guint64 bound) {
  return number.high == 0 && number.low < bound;
}

/* Returns -1, 0 or 1 as `a` is less than, equal to or greater than `b`. */
int uint128_compare(UInt128 a, UInt128 b);

/* Appends the number in decimal. */
void uint128_write(UInt128 number, GString *out);
