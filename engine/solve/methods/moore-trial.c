/* Goes down the binary columns, and tries lowering each subset of the later heaps in each. */
#include "solve/methods/moore-trial.h"

#include "game/families/moore.h"

#define NODES_PER_TEST 4

/* What the rest of a move may still change. A heap is lowered in a column by turning its 1 there
 * into a 0. It is then smaller whatever follows, so its digits in the lower columns are free. */
typedef struct {
  HeapSet untouched;       /* the heaps that may be lowered, as of the top of the current column */
  HeapSet lowered;         /* the heaps that this search has lowered, in this column or above */
  guint n_spare;           /* how many more heaps may be lowered */
  HeapSet current;         /* the heap whose size is being chosen */
  int n_unchosen;          /* how many of that heap's lowest digits are still free */
  gboolean aims_at_ending; /* the goal is a lost misère position with no heap above 1 */
} Trial;

static gboolean spend(PartialMove *partial, guint64 nodes) {
  partial->trial_nodes -= MIN(nodes, partial->trial_nodes);
  return effort_spend(partial->effort, nodes);
}

/* Whether the free digits of this column can be set so that it has a right number of ones. */
static gboolean column_can_balance(const PartialMove *partial, int column, Trial trial) {
  HeapSet changed = trial.lowered | (column < trial.n_unchosen ? trial.current : 0);
  HeapSet lowered_here = trial.lowered & trial.untouched; /* these must have a 0 */
  guint n_ones = count_heaps(partial->columns[column] & ~changed);
  guint n_free = count_heaps(changed & ~lowered_here);
  if (trial.aims_at_ending && column > 0)
    return n_ones == 0;
  guint modulus = moore_max_heaps(partial->rules) + 1;
  guint remainder = trial.aims_at_ending ? 1 : 0;
  guint n_missing = (modulus + remainder - n_ones % modulus) % modulus;
  return n_missing <= n_free;
}

static gboolean try_column(PartialMove *partial, int column, Trial trial, HeapSet candidates);

/* Whether this column and all those below it can be balanced. */
static gboolean can_balance_from(PartialMove *partial, int column, Trial trial) {
  return column < 0 ||
         try_column(partial, column, trial, partial->columns[column] & trial.untouched);
}

/* The same, trying the column as it stands and then with each subset of `candidates` lowered. */
static gboolean try_column(PartialMove *partial, int column, Trial trial, HeapSet candidates) {
  Trial below = trial;
  below.untouched &= ~trial.lowered;
  if (column_can_balance(partial, column, trial) && can_balance_from(partial, column - 1, below))
    return TRUE;
  while (trial.n_spare > 0 && candidates != 0 && partial->trial_nodes > 0 && spend(partial, 1)) {
    HeapSet first = candidates & (0 - candidates);
    candidates &= ~first;
    Trial with_first = trial;
    with_first.lowered |= first;
    with_first.n_spare--;
    if (try_column(partial, column, with_first, candidates))
      return TRUE;
  }
  return FALSE;
}

static gboolean has_heap_above_one(const PartialMove *partial) {
  HeapSet large = 0;
  for (int column = 1; column <= partial->top_column; column++)
    large |= partial->columns[column];
  return large != 0;
}

gboolean moore_try_completions(PartialMove *partial, guint heap, Choices choices) {
  spend(partial, NODES_PER_TEST);
  Trial trial = {.untouched = choices.untouched,
                 .n_spare = choices.n_spare,
                 .current = 1ULL << heap,
                 .n_unchosen = choices.n_unchosen};
  gboolean misere = partial->rules->misere;
  gboolean is_complete = trial.n_spare == 0 && trial.n_unchosen == 0;
  gboolean is_in_ending = misere && is_complete && !has_heap_above_one(partial);
  if (!is_in_ending && can_balance_from(partial, partial->top_column, trial))
    return TRUE;
  trial.aims_at_ending = TRUE;
  return misere && can_balance_from(partial, partial->top_column, trial);
}
