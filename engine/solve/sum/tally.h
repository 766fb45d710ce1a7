/* Adds up the nim-values of a position's components, by the theorem of Sprague and Grundy.
 *
 * Two equal components have the same value, whatever it is, so they cancel. That decides some
 * positions whose values could never be computed. A tally first takes what is cheap and cancels
 * what it can. The parts that are then still *open* are settled only if that is needed. */
#pragma once

#include "solve/sum/pairs.h"

typedef struct {
  UInt128 value;    /* The XOR of the part's components that are counted. */
  gboolean is_open; /* Some component is neither counted nor cancelled. */
  /* For independent heaps. Those up to `reach` are counted, and the others cancel or are open. */
  guint64 reach;
  Unpaired unpaired;
  gboolean is_cancelled; /* For one component. */
} Account;

typedef struct {
  const Parts *parts;
  Account accounts[POSITION_MAX_GAMES]; /* One for each part. */
  guint n_open;
} Tally;

/* Both return FALSE if the effort or the memory ran out. */
gboolean tally_take(Tally *tally, const Parts *parts);
gboolean tally_settle(Tally *tally);

/* The XOR of all that is counted. It is the position's value once no part is open. */
UInt128 tally_sum(const Tally *tally);

/* The index of the first open part from `from` on. There must be one. */
guint tally_find_open(const Tally *tally, guint from);
