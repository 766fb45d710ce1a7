/* The parameters of Moore's Nim, for its solver. Circular Nim has the same. */
#pragma once

#include "game/rules.h"

typedef struct {
  guint max_heaps_per_move; /* The K of moore:K or circular:K. */
} MooreParameters;

static inline guint moore_max_heaps(const Rules *rules) {
  return ((const MooreParameters *)rules->parameters)->max_heaps_per_move;
}
