#include "solve/values/sparse-space.h"

/* A rare heap costs each later heap about as much as scanning the splits of this many heaps. */
#define RARE_COST 24
#define HEAPS_PER_NODE 32

void sparse_space_init(SparseSpace *space, const Rules *rules) {
  *space = (SparseSpace){.span = 1,
                         .counts = {g_new0(guint32, VALUE_BOUND), g_new0(guint32, VALUE_BOUND)}};
  guint parities = 0;
  for (guint i = 0; i < rules->n_takes; i++)
    if (rules->takes[i].leaves & LEAVES_TWO)
      parities |= 1 << rules->takes[i].amount % 2;
  space->take_parity = parities - 1;
}

void sparse_space_clear(SparseSpace *space, Effort *effort) {
  effort_release_memory(effort, space->capacity * sizeof *space->rare);
  g_free(space->rare);
  g_free(space->counts[0]);
  g_free(space->counts[1]);
}

/* Afterwards entry m is the sum of the entries v, negated where v & m has odd parity. */
static void walsh_hadamard(gint64 *entries, guint count) {
  for (guint half = 1; half < count; half *= 2) {
    for (guint i = 0; i < count; i = (i + 1 + half) & ~half) {
      gint64 low = entries[i], high = entries[i + half];
      entries[i] = low + high;
      entries[i + half] = low - high;
    }
  }
}

static void choose_mask(SparseSpace *space) {
  gint64 total = (gint64)space->n_counted, fewest = total / RARE_COST;
  guint mask = 0, by_parity = 0;
  g_autofree gint64 *lead = g_new(gint64, space->span); /* of rare heaps over common */
  for (guint parity = 0; parity < (space->take_parity < 2 ? 2 : 1); parity++) {
    guint even = space->take_parity % 2;
    for (guint value = 0; value < space->span; value++)
      lead[value] =
          space->counts[even][value] + (parity ? -1 : 1) * (gint64)space->counts[!even][value];
    walsh_hadamard(lead, space->span);
    for (guint candidate = 1; candidate < space->span; candidate++) {
      if ((total + lead[candidate]) / 2 < fewest) {
        fewest = (total + lead[candidate]) / 2;
        mask = candidate;
        by_parity = parity;
      }
    }
  }
  if (mask != space->mask || by_parity != space->by_parity)
    space->n_rare = space->n_listed = 0;
  space->mask = mask;
  space->by_parity = by_parity;
}

/* Without room for the list, the plain scan still works. */
static void make_room(SparseSpace *space, gsize spare, Effort *effort) {
  if (space->mask == 0 || space->n_rare + spare <= space->capacity)
    return;
  gsize capacity = space->n_rare + space->n_rare / 4 + spare;
  if (effort_reserve_memory(effort, (capacity - space->capacity) * sizeof *space->rare)) {
    space->rare = g_renew(Probe, space->rare, capacity);
    space->capacity = capacity;
  } else {
    space->mask = space->by_parity = 0;
    space->n_rare = 0;
  }
}

gboolean sparse_space_update(SparseSpace *space, const Sequence *values, gsize spare,
                             Effort *effort) {
  for (; space->n_counted < values->count; space->n_counted++) {
    guint value = values->at[space->n_counted];
    space->counts[space->n_counted % 2][value]++;
    while (value >= space->span)
      space->span *= 2;
  }
  if (values->count >= space->next_choice) {
    choose_mask(space);
    space->next_choice = values->count + values->count / 8;
  }
  for (; space->n_listed < values->count; space->n_listed++) {
    if (space->n_listed % HEAPS_PER_NODE == 0 && !effort_spend(effort, 1))
      return FALSE;
    make_room(space, 1, effort);
    sparse_space_note(space, space->n_listed, values->at[space->n_listed]);
  }
  make_room(space, spare, effort);
  return TRUE;
}
