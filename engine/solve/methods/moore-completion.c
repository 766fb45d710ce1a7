/* The hard part is to pick the heaps to lower. Once they are picked, can_balance() settles their
 * sizes greedily.
 *
 * Picking them is a covering problem. A column with e ones more than a multiple of K + 1 must lose
 * e ones or gain K + 1 - e. So the picked heaps must include e with a 1 there, or K + 1 - e with a
 * 0 there and a 1 further up. For example, with K = 16, a column of 24 ones asks for 7 heaps with
 * a 1 or 10 with a 0. If only 8 may be picked, nearly all of them must have a 1. search_heaps() is
 * a branch and bound on these demands, which every completion meets. */
#include "solve/methods/moore-completion.h"

#include "game/families/moore.h"

#define NODES_PER_STEP 24

/* What one column still asks of the heaps that are yet to be picked: either count will do. */
typedef struct {
  guint8 column, n_ones, n_zeros;
} Demand;

/* As a count in a Demand, this stays above any number of heaps that can be picked. */
#define IMPOSSIBLE 100

typedef struct {
  guint count;
  Demand at[64];
} Demands;

typedef struct {
  PartialMove *partial;
  int n_unchosen;
  guint modulus;        /* K + 1 */
  guint8 excess[64];    /* each column's ones, modulo K + 1 */
  HeapSet can_gain[64]; /* the heaps with a 0 in each column that can be lowered above it */
} Search;

static guint first_heap(HeapSet set) {
  return (guint)__builtin_ctzll(set);
}

/* The heap of a non-empty set whose digits below `column` make the least number. */
static guint least_below(const PartialMove *partial, HeapSet set, int column) {
  while (--column >= 0 && (set & (set - 1)) != 0)
    if ((set & ~partial->columns[column]) != 0)
      set &= ~partial->columns[column];
  return first_heap(set);
}

/* Whether every column can be balanced by lowering only heaps of `picked`, which has at most K.
 *
 * A heap is lowered in a column by turning its 1 there into a 0. It is then smaller whatever
 * follows, so its later digits are free. It is therefore best to give each column's ones to the
 * free heaps, and to lower as many others as that allows, those with the least to offer first. */
static gboolean can_balance(const Search *search, HeapSet picked) {
  const PartialMove *partial = search->partial;
  HeapSet untouched = picked;
  guint n_lowered = 0;
  for (int column = partial->top_column; column >= 0; column--) {
    HeapSet ones = partial->columns[column];
    guint n_wanted =
        (count_heaps(ones & picked) + search->modulus - search->excess[column]) % search->modulus;
    guint n_free = n_lowered + (column < search->n_unchosen);
    guint n_to_keep = n_wanted - MIN(n_wanted, n_free);
    guint n_ones = count_heaps(ones & untouched);
    if (n_ones < n_to_keep)
      return FALSE;
    for (; n_ones > n_to_keep; n_ones--, n_lowered++)
      untouched &= ~(1ULL << least_below(partial, ones & untouched, column));
  }
  return TRUE;
}

/* Writes what is left of the demands once `heap` is picked. Returns FALSE if one of them is then
 * more than `n_spare` further heaps could meet. */
static gboolean reduce_demands(const Search *search, const Demands *demands, guint heap,
                               guint n_spare, Demands *left) {
  left->count = 0;
  for (guint i = 0; i < demands->count; i++) {
    Demand demand = demands->at[i];
    demand.n_ones -= (search->partial->columns[demand.column] >> heap) & 1;
    demand.n_zeros -= (search->can_gain[demand.column] >> heap) & 1;
    guint least = MIN(demand.n_ones, demand.n_zeros);
    if (least > n_spare)
      return FALSE;
    left->at[left->count] = demand;
    left->count += least > 0;
  }
  return TRUE;
}

/* The candidates, ranked by a weighted count of the demands that they help to meet. The scores of
 * the heaps that are picked must add up to `required`, the same weighted sum of the demands. */
typedef struct {
  guint count, required;
  guint8 heaps[MOORE_MAX_LISTED_HEAPS]; /* best first */
  guint scores[MOORE_MAX_LISTED_HEAPS]; /* by heap */
} Ranking;

/* If the demand can be met in one way only, returns how many heaps that takes, and sets `helpers`
 * to those that qualify. Otherwise returns 0. */
static guint only_way(const Search *search, Demand demand, guint n_spare, HeapSet *helpers) {
  if (demand.n_ones <= n_spare && demand.n_zeros <= n_spare)
    return 0;
  *helpers = demand.n_ones <= n_spare ? search->partial->columns[demand.column]
                                      : search->can_gain[demand.column];
  return demand.n_ones <= n_spare ? demand.n_ones : demand.n_zeros;
}

/* Returns FALSE if some demand cannot be met. Any weights would give a valid bound. These favour
 * the demands that heaps picked at random would be furthest from meeting. */
static gboolean rank_candidates(const Search *search, const Demands *demands, HeapSet candidates,
                                guint n_spare, Ranking *ranking) {
  HeapSet helpers = 0;
  for (guint i = 0; i < demands->count; i++)
    if (only_way(search, demands->at[i], n_spare, &helpers) == n_spare)
      candidates &= helpers;
  *ranking = (Ranking){0};
  guint n_candidates = count_heaps(candidates);
  for (guint i = 0; i < demands->count; i++) {
    guint n_needed = only_way(search, demands->at[i], n_spare, &helpers);
    if (n_needed == 0)
      continue;
    guint n_helpers = count_heaps(helpers & candidates);
    if (n_needed > MIN(n_spare, n_helpers))
      return FALSE;
    if (n_needed * n_candidates <= n_spare * n_helpers)
      continue;
    guint weight = n_needed * n_candidates - n_spare * n_helpers;
    ranking->required += weight * n_needed;
    for (HeapSet rest = helpers & candidates; rest != 0; rest &= rest - 1)
      ranking->scores[first_heap(rest)] += weight;
  }
  for (; candidates != 0; candidates &= candidates - 1) {
    guint heap = first_heap(candidates), at = ranking->count++;
    for (; at > 0 && ranking->scores[ranking->heaps[at - 1]] < ranking->scores[heap]; at--)
      ranking->heaps[at] = ranking->heaps[at - 1];
    ranking->heaps[at] = (guint8)heap;
  }
  return TRUE;
}

/* Whether `picked` and up to `n_spare` of the candidates can balance the columns. It recurses once
 * for each heap picked, so at most K deep. */
static gboolean search_heaps(const Search *search, const Demands *demands, HeapSet picked,
                             HeapSet candidates, guint n_spare) {
  PartialMove *partial = search->partial;
  if (!effort_spend(partial->effort, NODES_PER_STEP))
    return FALSE;
  if (demands->count == 0 && can_balance(search, picked)) {
    partial->last_found = picked;
    return TRUE;
  }
  Ranking ranking;
  if (n_spare == 0 || !rank_candidates(search, demands, candidates, n_spare, &ranking))
    return FALSE;
  candidates = 0;
  for (guint i = 0; i < ranking.count; i++)
    candidates |= 1ULL << ranking.heaps[i];
  guint64 failed_size = 0;
  for (guint i = 0; i < ranking.count && partial->effort->status == EFFORT_RUNNING; i++) {
    guint best_total = 0, heap = ranking.heaps[i];
    for (guint j = i; j < MIN(i + n_spare, ranking.count); j++)
      best_total += ranking.scores[ranking.heaps[j]];
    if (best_total < ranking.required)
      break;
    candidates &= ~(1ULL << heap);
    Demands left;
    if (partial->sizes[heap] != failed_size &&
        reduce_demands(search, demands, heap, n_spare - 1, &left) &&
        search_heaps(search, &left, picked | 1ULL << heap, candidates, n_spare - 1))
      return TRUE;
    failed_size = partial->sizes[heap]; /* an equal heap would do no better */
  }
  return FALSE;
}

/* The demands of the columns that have been read so far, from the top. A column cannot gain more
 * ones than there are free heaps, so this also bounds the heaps that can have been lowered. */
typedef struct {
  Demands demands;
  guint max_lowered;
  HeapSet lowerable;
} Reading;

typedef enum { MAY_LOSE = 1, MAY_GAIN = 2 } Ways;

/* Adds a column that is to be balanced in one of these ways. */
static void read_column(Search *search, Choices choices, int column, Ways ways, Reading *reading) {
  HeapSet ones = search->partial->columns[column] & choices.untouched;
  guint excess = search->excess[column], missing = search->modulus - excess;
  guint own_digit = column < choices.n_unchosen;
  search->can_gain[column] = reading->lowerable & ~ones;
  reading->demands.at[reading->demands.count] =
      (Demand){(guint8)column, (ways & MAY_LOSE) ? excess : IMPOSSIBLE,
               (ways & MAY_GAIN) ? missing - own_digit : IMPOSSIBLE};
  reading->demands.count += excess > 0 && !((ways & MAY_GAIN) && missing == own_digit);
  /* Each heap lowered here removes a 1 of the excess, or one that a free heap puts back. */
  guint max_free = reading->max_lowered + own_digit;
  guint n_here = (ways & MAY_LOSE) ? max_free + excess : max_free - missing;
  if (n_here > 0)
    reading->lowerable |= ones;
  reading->max_lowered =
      MIN(reading->max_lowered + MIN(n_here, count_heaps(ones)), choices.n_spare);
}

/* Reads the columns from `column` down, and then searches. While few heaps can have been lowered, a
 * column that gains keeps them few, and that forbids gains below it. So the two ways are then
 * searched separately. Losing raises the bound to its maximum, so this recurses only once. */
static gboolean search_from(Search *search, Choices choices, int column, Reading reading) {
  for (; column >= 0; column--) {
    guint excess = search->excess[column], missing = search->modulus - excess;
    guint n_ones = count_heaps(search->partial->columns[column] & choices.untouched);
    Ways ways = 0;
    if (excess <= MIN(choices.n_spare, n_ones))
      ways |= MAY_LOSE;
    if (missing <= reading.max_lowered + (column < choices.n_unchosen))
      ways |= MAY_GAIN;
    if (ways == 0)
      return FALSE;
    if (ways == (MAY_LOSE | MAY_GAIN) && reading.max_lowered < choices.n_spare) {
      Reading losing = reading;
      read_column(search, choices, column, MAY_LOSE, &losing);
      if (search_from(search, choices, column - 1, losing))
        return TRUE;
      ways = MAY_GAIN;
    }
    read_column(search, choices, column, ways, &reading);
  }
  return search_heaps(search, &reading.demands, 0, reading.lowerable, choices.n_spare);
}

/* Whether the choices can make the ones of every column a multiple of K + 1. */
static gboolean can_reach_balance(PartialMove *partial, Choices choices) {
  Search search = {.partial = partial,
                   .n_unchosen = choices.n_unchosen,
                   .modulus = moore_max_heaps(partial->rules) + 1};
  for (int column = partial->top_column; column >= 0; column--)
    search.excess[column] = (guint8)(count_heaps(partial->columns[column]) % search.modulus);
  HeapSet likely = partial->last_found & choices.untouched;
  return (count_heaps(likely) <= choices.n_spare && can_balance(&search, likely)) ||
         search_from(&search, choices, partial->top_column, (Reading){0});
}

/* Whether the choices can lower all the `large` heaps to 0 or 1, and leave 1 more one than a
 * multiple of K + 1. */
static gboolean can_reach_misere_ending(const PartialMove *partial, Choices choices,
                                        HeapSet large) {
  guint n_large = count_heaps(large), modulus = moore_max_heaps(partial->rules) + 1;
  if ((large & ~choices.untouched) != 0 || n_large > choices.n_spare)
    return FALSE;
  HeapSet ones = partial->columns[0] & ~large;
  guint n_removable = MIN(choices.n_spare - n_large, count_heaps(ones & choices.untouched));
  guint fewest = count_heaps(ones) - n_removable;
  guint n_missing = (modulus + 1 - fewest % modulus) % modulus;
  return n_missing <= n_removable + n_large + (choices.n_unchosen > 0);
}

gboolean moore_can_complete(PartialMove *partial, Choices choices) {
  if (!effort_spend(partial->effort, NODES_PER_STEP))
    return FALSE;
  if (partial->rules->misere) {
    HeapSet large = 0;
    for (int column = 1; column <= partial->top_column; column++)
      large |= partial->columns[column];
    if (can_reach_misere_ending(partial, choices, large))
      return TRUE;
    if (large == 0 && choices.n_unchosen <= 1)
      return FALSE; /* the ending cannot be avoided, and there a balanced position is not lost */
  }
  return can_reach_balance(partial, choices);
}
