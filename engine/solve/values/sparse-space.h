/* A bit mask that parts heaps into rare and common, so that splitting into two common heaps never
 * gives a common value. Any mask is correct; a good one makes the rare heaps few. */
#pragma once

#include "game/rules.h"
#include "solve/values/sequence.h"

/* Nim-values stay below this. */
#define VALUE_BOUND 32768

typedef struct {
  guint32 heap, value;
} Probe;

typedef struct {
  guint mask;        /* 0 if no mask pays: then no value is common, and no heap is listed */
  guint by_parity;   /* 1 if the heap's parity counts as one more bit */
  guint take_parity; /* that of every take that splits, or 2 if they differ */
  Probe *rare;       /* by rising heap */
  _Atomic gsize n_rare;
  gsize capacity;
  guint32 *counts[2]; /* of each value, among even and odd heaps */
  guint64 n_counted, n_listed, next_choice;
  guint span; /* a power of two above every value */
} SparseSpace;

void sparse_space_init(SparseSpace *space, const Rules *rules);
void sparse_space_clear(SparseSpace *space, Effort *effort);

static inline gboolean sparse_space_is_common(const SparseSpace *space, guint64 heap, guint value) {
  return (guint)__builtin_parity(value & space->mask) ^
         (space->by_parity & (guint)(heap ^ space->take_parity));
}

/* Takes in the values so far, now and then picks a better mask, and makes room for `spare` more
 * rare heaps. FALSE if the effort ran out first. */
gboolean sparse_space_update(SparseSpace *space, const Sequence *values, gsize spare,
                             Effort *effort);

/* Adds the heap if it is rare. Others may read the list meanwhile. */
static inline void sparse_space_note(SparseSpace *space, guint64 heap, guint value) {
  if (space->mask != 0 && !sparse_space_is_common(space, heap, value)) {
    space->rare[space->n_rare] = (Probe){(guint32)heap, value};
    space->n_rare++;
  }
}
