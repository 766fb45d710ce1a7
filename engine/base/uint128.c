#include "base/uint128.h"

#include "base/text.h"

int tally_compare(Tally a, Tally b) {
  if (a.high != b.high)
    return a.high < b.high ? -1 : 1;
  return (a.low > b.low) - (a.low < b.low);
}

/* Long division in 32-bit steps. Returns the remainder. */
static guint divide_by_ten(Tally *tally) {
  guint64 upper = (tally->high % 10) << 32 | tally->low >> 32;
  guint64 lower = (upper % 10) << 32 | (tally->low & G_MAXUINT32);
  *tally = (Tally){tally->high / 10, (upper / 10) << 32 | lower / 10};
  return (guint)(lower % 10);
}

void tally_write(Tally tally, GString *out) {
  char tail[20];
  gsize start = sizeof tail;
  while (tally.high > 0)
    tail[--start] = (char)('0' + divide_by_ten(&tally));
  text_add_number(out, tally.low);
  text_add_length(out, tail + start, sizeof tail - start);
}
