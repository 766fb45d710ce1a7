#include "solve/sum/tally.h"

#include "solve/sum/alone.h"

/* The values of heaps up to this size cost so little that they are computed without first looking
 * for pairs. */
#define MAX_CHEAP_HEAP 1023

/* Counts the heaps up to this size. */
static gboolean count_heaps(const Part *part, guint64 reach, Account *account) {
  const Position *position = &part->share.position;
  UInt128 sum = {0}, value;
  for (gsize i = 0; i < position->n_heaps; i++) {
    if (position->heaps[i] > reach)
      continue;
    if (!theory_heap_value(&part->summand->normal, position->heaps[i], &value))
      return FALSE;
    sum = uint128_xor(sum, value);
  }
  account->value = sum;
  account->reach = reach;
  return TRUE;
}

static gboolean open_heaps(const Part *part, Account *account) {
  Theory *theory = &part->summand->normal;
  guint64 largest = part_largest_size(part);
  theory_heap_value(theory, MIN(largest, MAX_CHEAP_HEAP), &(UInt128){0});
  guint64 reach = theory_reach(theory);
  gboolean ok = count_heaps(part, reach, account) &&
                (largest <= reach || pairs_find_unpaired(part, reach, &account->unpaired));
  account->is_open = account->unpaired.count > 0;
  return ok;
}

static void open_component(Tally *tally, guint index) {
  const Part *parts = tally->parts->parts, *part = &parts[index];
  Account *account = &tally->accounts[index];
  Theory *theory = &part->summand->normal;
  const Position *position = &part->share.position;
  if (theory_reach(theory) == G_MAXUINT64 ? theory->method->value(theory, position, &account->value)
                                          : theory_has_formula(theory, position) &&
                                                theory_outcome(theory, position) == OUTCOME_LOSS)
    return;
  for (guint i = 0; i < index; i++) {
    if (tally->accounts[i].is_open && parts[i].summand == part->summand &&
        pairs_are_equal(&theory->rules, &parts[i].share.position, position)) {
      tally->accounts[i] = *account = (Account){.is_cancelled = TRUE};
      return;
    }
  }
  account->is_open = TRUE;
}

gboolean tally_take(Tally *tally, const Parts *parts) {
  tally->parts = parts;
  tally->n_open = 0;
  gboolean ok = TRUE;
  for (guint i = 0; i < parts->n_parts; i++) {
    tally->accounts[i] = (Account){0};
    if (part_is_heaps(&parts->parts[i]))
      ok &= open_heaps(&parts->parts[i], &tally->accounts[i]);
    else
      open_component(tally, i);
  }
  for (guint i = 0; i < parts->n_parts; i++)
    tally->n_open += tally->accounts[i].is_open;
  return ok;
}

/* Every heap above the largest unpaired one cancels. That heap's value brings the others along. */
static gboolean settle_heaps(const Part *part, Account *account) {
  guint64 largest = account->unpaired.sizes[0];
  return theory_heap_value(&part->summand->normal, largest, &(UInt128){0}) &&
         count_heaps(part, largest, account);
}

gboolean tally_settle(Tally *tally) {
  for (; tally->n_open > 0; tally->n_open--) {
    guint index = tally_find_open(tally, 0);
    const Part *part = &tally->parts->parts[index];
    Account *account = &tally->accounts[index];
    if (part_is_heaps(part) ? !settle_heaps(part, account)
                            : !alone_value(tally->parts->solver, part, &account->value))
      return FALSE;
    account->is_open = FALSE;
  }
  return TRUE;
}

UInt128 tally_sum(const Tally *tally) {
  UInt128 sum = {0};
  for (guint i = 0; i < tally->parts->n_parts; i++)
    sum = uint128_xor(sum, tally->accounts[i].value);
  return sum;
}

guint tally_find_open(const Tally *tally, guint from) {
  while (from < tally->parts->n_parts && !tally->accounts[from].is_open)
    from++;
  g_assert(from < tally->parts->n_parts);
  return from;
}
