/* moore.c says which positions are lost. list_moves() and list_sizes() build a move heap by heap
 * and digit by digit, in the order in which moves are listed. They follow a choice only if
 * can_reach_loss() allows it. That never rejects a partial move that can be completed, and is
 * exact for a complete one. So every winning move is visited, and no other.
 *
 * For example, take K = 2 and the heaps a = 111, b = 101, c = 011 in binary. A smaller a is 110,
 * 10x or 0xx. The first two leave two ones in the top column, and lowering just one more heap
 * cannot make that 0 or 3, so they are dropped. 0xx passes, as do 01x and 011, but not 010 or 00x.
 * Then b is narrowed to 011 in the same way, which gives the only winning move, to 3/3/3. */
#include "solve/methods/moore-list.h"

#include "game/families/moore.h"
#include "solve/methods/moore-completion.h"

typedef struct {
  PartialMove partial;
  MoveVisitor visit;
  gpointer data;
  gboolean stopped;                      /* by the visitor or the effort */
  guint n_heaps;                         /* that are not empty */
  gsize indexes[MOORE_MAX_LISTED_HEAPS]; /* of those heaps in the position */
  Move move;                             /* the takes that are fully chosen */
} Listing;

static gboolean can_reach_loss(Listing *listing, Choices choices) {
  PartialMove *partial = &listing->partial;
  gboolean can_complete = moore_can_complete(partial, choices);
  if (partial->effort->status != EFFORT_RUNNING)
    listing->stopped = TRUE;
  return can_complete;
}

static guint count_spare_takes(const Listing *listing) {
  return moore_max_heaps(listing->partial.rules) - listing->move.n_takes;
}

static void set_size(Listing *listing, guint heap, guint64 size) {
  for (int column = 0; column <= listing->partial.top_column; column++) {
    guint64 digit = (size >> column) & 1;
    listing->partial.columns[column] =
        (listing->partial.columns[column] & ~(1ULL << heap)) | (digit << heap);
  }
}

/* Gives `heap` a size whose lowest `n_unchosen` digits are free, and tests whether takes from later
 * heaps can then complete the move. */
static gboolean try_prefix(Listing *listing, guint heap, guint64 prefix, int n_unchosen) {
  set_size(listing, heap, prefix);
  Choices choices = {.untouched = ~1ULL << heap, /* all later heaps */
                     .n_spare = count_spare_takes(listing) - 1,
                     .n_unchosen = n_unchosen};
  return !listing->stopped && can_reach_loss(listing, choices);
}

/* The digits of `heap` that are too low to be the highest one that a winning move changes. Freeing
 * more digits can only help, so a binary search finds them, and saves many costly failed tests. */
static guint64 find_hopeless_digits(Listing *listing, guint heap) {
  guint64 size = listing->partial.sizes[heap];
  int low = 0, high = 64 - __builtin_clzll(size);
  for (int column = high - 1; low < high; column = (low + high) / 2) {
    if (try_prefix(listing, heap, size & (~1ULL << column), column + 1))
      high = column;
    else
      low = column + 1;
  }
  return low == 64 ? G_MAXUINT64 : (1ULL << low) - 1;
}

static void list_moves(Listing *listing, guint first_heap);

/* Visits the winning moves that extend the partial move by lowering `heap` to `size`. The move may
 * win as it is, and also with takes from later heaps. */
static void list_with_size(Listing *listing, guint heap, guint64 size) {
  Move *move = &listing->move;
  move->takes[move->n_takes++] =
      (Take){listing->indexes[heap], listing->partial.sizes[heap] - size};
  Choices none = {0};
  if (can_reach_loss(listing, none) && !listing->visit(move, listing->data))
    listing->stopped = TRUE;
  if (count_spare_takes(listing) > 0)
    list_moves(listing, heap + 1);
  move->n_takes--;
}

/* Visits the winning moves that extend the partial move by lowering `heap` to a size that agrees
 * with `prefix` in all but its lowest `n_free` digits. Larger sizes come first. This is a loop,
 * because a call for each digit of each take would overflow a small stack. */
static void list_sizes(Listing *listing, guint heap, guint64 prefix, int n_free) {
  for (int n_unchosen = n_free;;) {
    if (try_prefix(listing, heap, prefix, n_unchosen)) {
      if (n_unchosen > 0) {
        prefix |= 1ULL << --n_unchosen;
        continue;
      }
      list_with_size(listing, heap, prefix);
    }
    /* Go back to the last digit that was chosen as a 1, and make it a 0. */
    while (n_unchosen < n_free && ((prefix >> n_unchosen) & 1) == 0)
      n_unchosen++;
    if (n_unchosen == n_free)
      return;
    prefix &= ~(1ULL << n_unchosen);
  }
}

/* Visits the winning moves that extend the partial move by takes from `first_heap` or later. */
static void list_moves(Listing *listing, guint first_heap) {
  for (guint heap = first_heap; heap < listing->n_heaps && !listing->stopped; heap++) {
    Choices from_here = {.untouched = ~0ULL << heap, .n_spare = count_spare_takes(listing)};
    if (!can_reach_loss(listing, from_here))
      return;
    /* A smaller size keeps the digits above one of the heap's ones, and has a 0 in its place. Try
     * each of the ones, from the lowest up. */
    guint64 ones = listing->partial.sizes[heap] & ~find_hopeless_digits(listing, heap);
    for (; ones != 0; ones &= ones - 1) {
      guint64 higher_ones = ones & (ones - 1);
      list_sizes(listing, heap, higher_ones, __builtin_ctzll(ones));
    }
    set_size(listing, heap, listing->partial.sizes[heap]);
  }
}

gboolean moore_list_winning(const Rules *rules, const Position *position, Effort *effort,
                            MoveVisitor visit, gpointer data) {
  Listing listing = {.partial = {.rules = rules, .effort = effort}, .visit = visit, .data = data};
  for (gsize i = 0; i < position->n_heaps; i++) {
    if (position->heaps[i] == 0)
      continue;
    if (listing.n_heaps == MOORE_MAX_LISTED_HEAPS)
      return FALSE;
    listing.partial.top_column =
        MAX(listing.partial.top_column, 63 - __builtin_clzll(position->heaps[i]));
    listing.indexes[listing.n_heaps] = i;
    listing.partial.sizes[listing.n_heaps++] = position->heaps[i];
  }
  for (guint heap = 0; heap < listing.n_heaps; heap++)
    set_size(&listing, heap, listing.partial.sizes[heap]);
  list_moves(&listing, 0);
  return !listing.stopped;
}
