#include "solve/kernel/sparse-space.h"

/* Trying the split at one rare part costs about as much as scanning past this many heaps. So a
 * mask is worth using only if fewer than one heap in this many is rare. */
#define RARE_HEAP_COST 12
#define HEAPS_PER_NODE 32
/* Saved tables can add millions of values at once. They are counted this many at a time. */
#define CATCH_UP_HEAPS 65536

static TakeParity find_take_parity(const Rules *rules) {
  gboolean has_parity[2] = {FALSE, FALSE};
  for (guint i = 0; i < heap_game_of(rules)->n_take_rules; i++)
    if (heap_game_of(rules)->take_rules[i].leaves & LEAVES_TWO)
      has_parity[heap_game_of(rules)->take_rules[i].amount % 2] = TRUE;
  if (has_parity[0] && has_parity[1])
    return TAKES_MIXED;
  return has_parity[1] ? TAKES_ODD : TAKES_EVEN;
}

void sparse_space_init(SparseSpace *space, const Rules *rules) {
  *space = (SparseSpace){
      .take_parity = find_take_parity(rules),
      .counts = {g_new0(guint32, VALUE_BOUND), g_new0(guint32, VALUE_BOUND)},
      .span = 1,
  };
}

void sparse_space_clear(SparseSpace *space, Effort *effort) {
  memory_release(&effort->memory, space->capacity * sizeof *space->rare);
  g_free(space->rare);
  g_free(space->counts[0]);
  g_free(space->counts[1]);
}

/* The Walsh-Hadamard transform, in place. Afterwards entry m is the sum of all the old entries v,
 * each negated if v & m has an odd number of bits. `count` must be a power of two. */
static void walsh_hadamard(gint64 *entries, guint count) {
  for (guint half = 1; half < count; half *= 2) {
    for (guint block = 0; block < count; block += 2 * half) {
      for (guint i = block; i < block + half; i++) {
        gint64 low = entries[i], high = entries[i + half];
        entries[i] = low + high;
        entries[i + half] = low - high;
      }
    }
  }
}

/* For every mask m below the span, sets balance[m] to the number of heaps that would be rare under
 * it, minus the number that would be common. */
static void compute_balances(const SparseSpace *space, guint uses_parity, gint64 *balance) {
  guint parity = space->take_parity == TAKES_ODD ? 1 : 0;
  for (guint value = 0; value < space->span; value++) {
    gint64 same_parity = space->counts[parity][value];
    gint64 other_parity = space->counts[1 - parity][value];
    balance[value] = uses_parity ? same_parity - other_parity : same_parity + other_parity;
  }
  walsh_hadamard(balance, space->span);
}

/* Picks the mask that leaves the fewest heaps rare, and empties the list if that is a change. */
static void choose_mask(SparseSpace *space) {
  gint64 n_heaps = (gint64)space->n_counted;
  gint64 fewest_rare = n_heaps / RARE_HEAP_COST;
  guint best_mask = 0, best_uses_parity = 0;
  guint max_uses_parity = space->take_parity == TAKES_MIXED ? 0 : 1;
  g_autofree gint64 *balance = g_new(gint64, space->span);
  for (guint uses_parity = 0; uses_parity <= max_uses_parity; uses_parity++) {
    compute_balances(space, uses_parity, balance);
    for (guint mask = 1; mask < space->span; mask++) {
      gint64 n_rare = (n_heaps + balance[mask]) / 2;
      if (n_rare < fewest_rare) {
        fewest_rare = n_rare;
        best_mask = mask;
        best_uses_parity = uses_parity;
      }
    }
  }
  if (best_mask != space->mask || best_uses_parity != space->uses_parity)
    space->n_rare = space->n_classified = 0;
  space->mask = best_mask;
  space->uses_parity = best_uses_parity;
}

/* Makes room for `n_spare` more rare heaps. If the memory limit forbids that, it gives up the mask,
 * which makes the kernel slower but leaves it correct. */
static void reserve_rare(SparseSpace *space, gsize n_spare, Effort *effort) {
  if (space->mask == 0 || space->n_rare + n_spare <= space->capacity)
    return;
  gsize capacity = space->n_rare + space->n_rare / 4 + n_spare;
  if (memory_reserve(&effort->memory, (capacity - space->capacity) * sizeof *space->rare)) {
    space->rare = g_renew(RarePart, space->rare, capacity);
    space->capacity = capacity;
  } else {
    space->mask = space->uses_parity = 0;
    space->n_rare = 0;
  }
}

static void count_new_values(SparseSpace *space, const Sequence *values) {
  guint largest = space->largest;
  for (guint64 heap = space->n_counted; heap < values->count; heap++) {
    space->counts[heap % 2][values->at[heap]]++;
    largest = MAX(largest, values->at[heap]);
  }
  space->n_counted = MAX(space->n_counted, values->count);
  space->largest = largest;
  while (largest >= space->span)
    space->span *= 2;
}

gboolean sparse_space_update(SparseSpace *space, const Sequence *values, gsize n_spare,
                             Effort *effort) {
  while (values->count - space->n_counted > CATCH_UP_HEAPS) {
    count_new_values(space,
                     &(Sequence){.at = values->at, .count = space->n_counted + CATCH_UP_HEAPS});
    if (!effort_spend(effort, CATCH_UP_HEAPS / HEAPS_PER_NODE))
      return FALSE;
  }
  count_new_values(space, values);
  if (values->count >= space->next_choice) {
    choose_mask(space);
    space->next_choice = values->count + values->count / 8;
  }
  for (; space->n_classified < values->count; space->n_classified++) {
    guint64 heap = space->n_classified;
    if (heap % HEAPS_PER_NODE == 0 && !effort_spend(effort, 1))
      return FALSE;
    reserve_rare(space, 1, effort);
    sparse_space_add_if_rare(space, heap, values->at[heap]);
  }
  reserve_rare(space, n_spare, effort);
  return TRUE;
}

gboolean sparse_space_fix_mask(SparseSpace *space, guint mask, guint uses_parity,
                               const guint16 *values, guint64 count, Effort *effort) {
  if (uses_parity && space->take_parity == TAKES_MIXED)
    return FALSE;
  space->mask = mask;
  space->uses_parity = uses_parity;
  for (; space->n_classified < count; space->n_classified++) {
    reserve_rare(space, 1, effort);
    sparse_space_add_if_rare(space, space->n_classified, values[space->n_classified]);
  }
  return space->mask != 0;
}
