#include "game/size-band.h"

G_STATIC_ASSERT(POSITION_MAX_HEAPS <= 1 << (N_SIZE_BANDS - 64));

UInt128 position_size(const Position *position) {
  UInt128 size = {0};
  for (gsize i = 0; i < position->n_heaps; i++)
    size = uint128_add(size, position->heaps[i]);
  return size;
}

guint size_band_of(const Position *position) {
  UInt128 size = position_size(position);
  guint band = 0;
  while (band + 1 < N_SIZE_BANDS && uint128_compare(size, size_band_start(band + 1)) >= 0)
    band++;
  return band;
}

UInt128 size_band_start(guint band) {
  return band < 64 ? (UInt128){.low = 1ULL << band} : (UInt128){.high = 1ULL << (band - 64)};
}

UInt128 size_band_end(guint band) {
  return uint128_subtract(size_band_start(band + 1), 1);
}
