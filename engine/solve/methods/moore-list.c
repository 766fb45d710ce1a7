#include "solve/methods/moore-list.h"

#define MOST_HEAPS 64

/* A set of heaps is a word, with a bit for each that holds anything. */
typedef struct {
  const Rules *rules;
  Effort *effort;
  MoveVisitor visit;
  gpointer data;
  gboolean stopped;
  guint count;
  gsize places[MOST_HEAPS];
  guint64 sizes[MOST_HEAPS];
  guint64 columns[64]; /* the heaps that have that bit, after the takes so far */
  int top;             /* the highest column in use */
  Move move;
} Listing;

/* What may still change. */
typedef struct {
  guint64 whole; /* heaps that may yet be lowered */
  guint64 freed; /* heaps lowered in a higher column, whose digits are now free */
  guint spare;   /* how many more may be lowered */
  guint64 open;  /* a heap whose digits are free below `open_below` */
  int open_below;
  gboolean ending; /* the goal is the misère one, with no heap above 1 */
} Freedom;

static gboolean can_mend(Listing *listing, int column, Freedom freedom, guint64 candidates);

static gboolean can_mend_from(Listing *listing, int column, Freedom freedom) {
  return column < 0 || can_mend(listing, column, freedom, listing->columns[column] & freedom.whole);
}

/* Tries this column as it stands, and then with each of `candidates` lowered in it too. */
static gboolean can_mend(Listing *listing, int column, Freedom freedom, guint64 candidates) {
  guint modulus = listing->rules->max_heaps_per_move + 1;
  guint64 bits = listing->columns[column];
  /* A heap lowered in this very column is no longer whole, and not yet free. */
  guint64 loose = freedom.freed | (column < freedom.open_below ? freedom.open : 0);
  guint64 just_lowered = freedom.whole & freedom.freed;
  guint ones = (guint)__builtin_popcountll(bits & ~loose);
  guint n_free = (guint)__builtin_popcountll(loose & ~just_lowered);
  gboolean fits = freedom.ending && column > 0
                      ? ones == 0
                      : (modulus + freedom.ending - ones % modulus) % modulus <= n_free;
  Freedom below = freedom;
  below.whole &= ~freedom.freed;
  if (fits && can_mend_from(listing, column - 1, below))
    return TRUE;
  for (; freedom.spare > 0 && candidates != 0 && effort_spend(listing->effort, 1);
       candidates &= candidates - 1) {
    Freedom more = freedom;
    more.freed |= candidates & (0 - candidates);
    more.spare--;
    if (can_mend(listing, column, more, candidates & (candidates - 1)))
      return TRUE;
  }
  return FALSE;
}

static gboolean can_win(Listing *listing, Freedom freedom) {
  guint64 large = 0;
  for (int column = 1; column <= listing->top; column++)
    large |= listing->columns[column];
  gboolean is_settled = freedom.spare == 0 && freedom.open_below == 0;
  listing->stopped |= !effort_spend(listing->effort, 4);
  if (!(listing->rules->misere && is_settled && large == 0) &&
      can_mend_from(listing, listing->top, freedom))
    return TRUE;
  freedom.ending = TRUE;
  return listing->rules->misere && can_mend_from(listing, listing->top, freedom);
}

static void set_size(Listing *listing, guint heap, guint64 size) {
  for (int column = 0; column <= listing->top; column++)
    listing->columns[column] = (listing->columns[column] & ~(1ULL << heap)) | (size >> column & 1)
                                                                                  << heap;
}

static void add_takes(Listing *listing, guint from);

/* Every size for this heap that begins with these digits and leaves a win, the largest first. */
static void descend(Listing *listing, guint heap, guint64 digits, int n_open) {
  Move *move = &listing->move;
  set_size(listing, heap, digits);
  Freedom freedom = {.whole = ~1ULL << heap,
                     .spare = listing->rules->max_heaps_per_move - move->n_takes - 1,
                     .open = 1ULL << heap,
                     .open_below = n_open};
  if (listing->stopped || !can_win(listing, freedom))
    return;
  if (n_open > 0) {
    descend(listing, heap, digits | 1ULL << (n_open - 1), n_open - 1);
    descend(listing, heap, digits, n_open - 1);
    return;
  }
  move->takes[move->n_takes++] = (Take){listing->places[heap], listing->sizes[heap] - digits};
  if (can_win(listing, (Freedom){0}))
    listing->stopped |= !listing->visit(move, listing->data);
  if (freedom.spare > 0)
    add_takes(listing, heap + 1);
  move->n_takes--;
}

static void add_takes(Listing *listing, guint from) {
  for (guint heap = from; heap < listing->count && !listing->stopped; heap++) {
    /* A smaller number first differs by a 0 in place of one of its ones. */
    for (guint64 rest = listing->sizes[heap]; rest != 0; rest &= rest - 1)
      descend(listing, heap, rest & (rest - 1), __builtin_ctzll(rest));
    set_size(listing, heap, listing->sizes[heap]);
  }
}

gboolean moore_list_winning(const Rules *rules, const Position *position, Effort *effort,
                            MoveVisitor visit, gpointer data) {
  Listing listing = {rules, effort, visit, data, .stopped = FALSE};
  for (gsize i = 0; i < position->n_heaps; i++) {
    if (position->heaps[i] == 0)
      continue;
    if (listing.count == MOST_HEAPS)
      return FALSE;
    listing.top = MAX(listing.top, 63 - __builtin_clzll(position->heaps[i]));
    listing.places[listing.count] = i;
    listing.sizes[listing.count++] = position->heaps[i];
  }
  for (guint heap = 0; heap < listing.count; heap++)
    set_size(&listing, heap, listing.sizes[heap]);
  add_takes(&listing, 0);
  return effort->status == EFFORT_RUNNING;
}
