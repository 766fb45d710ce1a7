/* moore.c says which positions are lost. Here two searches are nested:
 *
 * - The outer one, list_moves() and list_sizes(), builds a move heap by heap and digit by digit, in
 *   the order in which moves are listed.
 * - The inner one, can_reach_loss(), asks whether the partial move can be completed to a winning
 *   one. It goes down the binary columns, and tries lowering later heaps in each.
 *
 * Invariant: `columns` holds the position after the partial move, with 0 for the digits not yet
 * chosen. The inner search never rejects a partial move that can be completed, and is exact for a
 * complete one. So every winning move is visited, and no other.
 *
 * For example, take K = 2 and the heaps a = 111, b = 101, c = 011 in binary. A smaller a is 110,
 * 10x or 0xx. The first two leave two ones in the top column, and lowering just one more heap
 * cannot make that 0 or 3, so they are dropped. 0xx passes, as do 01x and 011, but not 010 or 00x.
 * Then b is narrowed to 011 in the same way, which gives the only winning move, to 3/3/3. */
#include "solve/methods/moore-list.h"

#define MAX_LISTED_HEAPS 64
#define NODES_PER_TEST 4

/* Bit i stands for the i-th heap that is not empty. */
typedef guint64 HeapSet;

typedef struct {
  const Rules *rules;
  Effort *effort;
  MoveVisitor visit;
  gpointer data;
  gboolean stopped; /* by the visitor or the effort */

  /* The heaps that are not empty: their indexes in the position, and their sizes before the move.
   */
  guint n_heaps;
  gsize indexes[MAX_LISTED_HEAPS];
  guint64 sizes[MAX_LISTED_HEAPS];

  HeapSet columns[64]; /* for each binary column, the heaps that have a 1 in it */
  int top_column;      /* the highest in which any heap had a 1 before the move */
  Move move;           /* the takes that are fully chosen */
} Listing;

/* What the rest of a move may still change. A heap is lowered in a column by turning its 1 there
 * into a 0. It is then smaller whatever follows, so its digits in the lower columns are free. */
typedef struct {
  HeapSet untouched; /* the heaps that may be lowered, as of the top of the current column */
  HeapSet lowered;   /* the heaps that the inner search has lowered, in this column or above */
  guint n_spare;     /* how many more heaps may be lowered */
  HeapSet current;   /* the heap whose size the outer search is choosing */
  int n_unchosen;    /* how many of that heap's lowest digits are still free */
  gboolean aims_at_ending; /* the goal is a lost misère position with no heap above 1 */
} Choices;

static guint count_heaps(HeapSet set) {
  return (guint)__builtin_popcountll(set);
}

/* Whether the free digits of this column can be set so that it has a right number of ones. */
static gboolean column_can_balance(const Listing *listing, int column, Choices choices) {
  HeapSet changed = choices.lowered | (column < choices.n_unchosen ? choices.current : 0);
  HeapSet lowered_here = choices.lowered & choices.untouched; /* these must have a 0 */
  guint n_ones = count_heaps(listing->columns[column] & ~changed);
  guint n_free = count_heaps(changed & ~lowered_here);
  if (choices.aims_at_ending && column > 0)
    return n_ones == 0;
  guint modulus = listing->rules->max_heaps_per_move + 1;
  guint remainder = choices.aims_at_ending ? 1 : 0;
  guint n_missing = (modulus + remainder - n_ones % modulus) % modulus;
  return n_missing <= n_free;
}

static gboolean try_column(Listing *listing, int column, Choices choices, HeapSet candidates);

/* Whether this column and all those below it can be balanced. */
static gboolean can_balance_from(Listing *listing, int column, Choices choices) {
  return column < 0 ||
         try_column(listing, column, choices, listing->columns[column] & choices.untouched);
}

/* The same, trying the column as it stands and then with each subset of `candidates` lowered. */
static gboolean try_column(Listing *listing, int column, Choices choices, HeapSet candidates) {
  Choices below = choices;
  below.untouched &= ~choices.lowered;
  if (column_can_balance(listing, column, choices) && can_balance_from(listing, column - 1, below))
    return TRUE;
  while (choices.n_spare > 0 && candidates != 0 && effort_spend(listing->effort, 1)) {
    HeapSet first = candidates & (0 - candidates);
    candidates &= ~first;
    Choices with_first = choices;
    with_first.lowered |= first;
    with_first.n_spare--;
    if (try_column(listing, column, with_first, candidates))
      return TRUE;
  }
  return FALSE;
}

static gboolean has_heap_above_one(const Listing *listing) {
  HeapSet large = 0;
  for (int column = 1; column <= listing->top_column; column++)
    large |= listing->columns[column];
  return large != 0;
}

/* Whether the move can be completed so that it leaves a lost position. In misère play it may say
 * TRUE wrongly while choices remain, which only costs the outer search some time. */
static gboolean can_reach_loss(Listing *listing, Choices choices) {
  if (!effort_spend(listing->effort, NODES_PER_TEST))
    listing->stopped = TRUE;
  gboolean misere = listing->rules->misere;
  gboolean is_complete = choices.n_spare == 0 && choices.n_unchosen == 0;
  gboolean is_in_ending = misere && is_complete && !has_heap_above_one(listing);
  if (!is_in_ending && can_balance_from(listing, listing->top_column, choices))
    return TRUE;
  choices.aims_at_ending = TRUE;
  return misere && can_balance_from(listing, listing->top_column, choices);
}

static void set_size(Listing *listing, guint heap, guint64 size) {
  for (int column = 0; column <= listing->top_column; column++) {
    guint64 digit = (size >> column) & 1;
    listing->columns[column] = (listing->columns[column] & ~(1ULL << heap)) | (digit << heap);
  }
}

static void list_moves(Listing *listing, guint first_heap);

/* Visits the winning moves that extend the partial move by lowering `heap` to a size that agrees
 * with `prefix` in all but its lowest `n_unchosen` digits. Larger sizes come first. */
static void list_sizes(Listing *listing, guint heap, guint64 prefix, int n_unchosen) {
  Move *move = &listing->move;
  set_size(listing, heap, prefix);
  Choices choices = {.untouched = ~1ULL << heap, /* all later heaps */
                     .n_spare = listing->rules->max_heaps_per_move - move->n_takes - 1,
                     .current = 1ULL << heap,
                     .n_unchosen = n_unchosen};
  if (listing->stopped || !can_reach_loss(listing, choices))
    return;
  if (n_unchosen > 0) {
    list_sizes(listing, heap, prefix | (1ULL << (n_unchosen - 1)), n_unchosen - 1);
    list_sizes(listing, heap, prefix, n_unchosen - 1);
    return;
  }
  /* The size is chosen. The move may win as it is, and also with takes from later heaps. */
  move->takes[move->n_takes++] = (Take){listing->indexes[heap], listing->sizes[heap] - prefix};
  Choices none = {0};
  if (can_reach_loss(listing, none) && !listing->visit(move, listing->data))
    listing->stopped = TRUE;
  if (choices.n_spare > 0)
    list_moves(listing, heap + 1);
  move->n_takes--;
}

/* Visits the winning moves that extend the partial move by takes from `first_heap` or later. */
static void list_moves(Listing *listing, guint first_heap) {
  for (guint heap = first_heap; heap < listing->n_heaps && !listing->stopped; heap++) {
    /* A smaller size keeps the digits above one of the heap's ones, and has a 0 in its place. Try
     * each of the ones, from the lowest up. */
    for (guint64 ones = listing->sizes[heap]; ones != 0; ones &= ones - 1) {
      guint64 higher_ones = ones & (ones - 1);
      list_sizes(listing, heap, higher_ones, __builtin_ctzll(ones));
    }
    set_size(listing, heap, listing->sizes[heap]);
  }
}

gboolean moore_list_winning(const Rules *rules, const Position *position, Effort *effort,
                            MoveVisitor visit, gpointer data) {
  Listing listing = {.rules = rules, .effort = effort, .visit = visit, .data = data};
  for (gsize i = 0; i < position->n_heaps; i++) {
    if (position->heaps[i] == 0)
      continue;
    if (listing.n_heaps == MAX_LISTED_HEAPS)
      return FALSE;
    listing.top_column = MAX(listing.top_column, 63 - __builtin_clzll(position->heaps[i]));
    listing.indexes[listing.n_heaps] = i;
    listing.sizes[listing.n_heaps++] = position->heaps[i];
  }
  for (guint heap = 0; heap < listing.n_heaps; heap++)
    set_size(&listing, heap, listing.sizes[heap]);
  list_moves(&listing, 0);
  return effort->status == EFFORT_RUNNING;
}
