#include "base/uint128.h"

#include "base/text.h"

int uint128_compare(UInt128 a, UInt128 b) {
  if (a.high != b.high)
    return a.high < b.high ? -1 : 1;
  return (a.low > b.low) - (a.low < b.low);
}

/* Divides in place, by long division in 32-bit steps, and returns the remainder. */
static guint divide_by_ten(UInt128 *number) {
  guint64 upper = (number->high % 10) << 32 | number->low >> 32;
  guint64 lower = (upper % 10) << 32 | (number->low & G_MAXUINT32);
  *number = (UInt128){number->high / 10, (upper / 10) << 32 | lower / 10};
  return (guint)(lower % 10);
}

void uint128_write(UInt128 number, GString *out) {
  char tail[20];
  gsize start = sizeof tail;
  while (number.high > 0)
    tail[--start] = (char)('0' + divide_by_ten(&number));
  text_append_number(out, number.low);
  text_append_length(out, tail + start, sizeof tail - start);
}
