/* Groups positions by size, for reports of accuracy. A position's size is the number of its
 * objects, and band K holds the sizes from 2^K to 2^(K+1) - 1. */
#pragma once

#include "base/uint128.h"
#include "game/position.h"

/* A million heaps of 2^64 - 1 objects lie in band 83. */
#define N_SIZE_BANDS 84

/* Unlike position_count_objects, this is exact. */
UInt128 position_size(const Position *position);

/* A position with no objects counts as band 0. */
guint size_band_of(const Position *position);

/* The smallest and the largest size in a band. */
UInt128 size_band_start(guint band);
UInt128 size_band_end(guint band);
