/* The plane of a value has one bit for each recent heap, which is set if the heap has that value.
 * Each heap of the batch is one lane. Take t objects and split off a part a: the lanes in which
 * that move reaches the value v are the bits of the plane of v XOR G(a) that lie t + a before the
 * batch. We call t + a the distance of the move.
 *
 * The parts are ours to choose, so we choose those that lead to the fullest planes. */
#include "solve/kernel/rare-check.h"

#include "solve/kernel/split-scan.h"

/* The planes reach back at most this far, and are drawn again after PLANE_HEAPS heaps. */
#define MAX_DISTANCE 65536
#define PLANE_HEAPS 65536
/* The spare bytes let a load run past the end, and keep the planes in different cache sets. */
#define PLANE_BYTES ((MAX_DISTANCE + PLANE_HEAPS) / 8 + 64)
#define LANE_WORDS (BATCH_SIZE / 64)
#define BUNDLE_SIZE 8
#define MAX_BUNDLES 32
/* Bundles are tried this many at a time, and a plane is left when they clear no lane. */
#define BUNDLES_PER_TRY 4
/* A plane that is this many times emptier than the fullest is no better than a scan. */
#define MAX_EMPTINESS 2
#define BUNDLES_PER_NODE 6
#define SPLITS_PER_NODE 1024
#define EVEN_LANES 0x5555555555555555U

/* One bit for each lane, in the order of a plane: lane i is bit i % 8 of byte i / 8. The compiler
 * turns operators on this type into vector instructions. */
typedef guint64 Lanes __attribute__((vector_size(BATCH_SIZE / 8)));

/* Moves whose distances are equal modulo 8. Their bits lie alike within bytes, so they are ORed
 * first and shifted once. A bundle that is not full repeats its first move. */
typedef struct {
  guint16 bytes[BUNDLE_SIZE]; /* each distance, divided by 8 */
  guint8 remainder, count;
} Bundle;

/* The moves whose smaller part has one value. */
typedef struct {
  Bundle bundles[MAX_BUNDLES];
  guint8 n_bundles;
  guint8 latest[8]; /* for each remainder, one more than the index of its latest bundle, or 0 */
} Moves;

typedef struct {
  guint value, n_heaps;
} Frequency;

struct RareCheck {
  const HeapGame *game;
  const SparseSpace *space;
  Effort *effort;
  SplitScan scan;
  gboolean uses_avx2;

  guint n_values; /* a power of two above every value in the planes; each array has this many */
  guint8 *planes; /* PLANE_BYTES for each value; bit 0 is for the heap `base` */
  guint64 base;
  guint64 n_drawn;    /* the planes hold the heaps below this, or nothing if it is 0 */
  Frequency *fullest; /* the values of the first `n_fullest` planes, fullest first */
  guint n_fullest;
  Moves *moves; /* by the value of the part, for the distances up to `reach` */
  guint reach;
};

/* Puts the heaps from `first` to `end - 1` into the planes, or takes them out again. */
static void flip_bits(RareCheck *check, const View *view, guint64 first, guint64 end) {
  guint8 *planes = check->planes;
  const guint16 *value = view_at(view, first);
  for (guint64 bit = first - check->base, end_bit = end - check->base; bit < end_bit; bit++)
    planes[(gsize)*value++ * PLANE_BYTES + bit / 8] ^= (guint8)(1U << bit % 8);
}

static guint bits_of_values(const View *view, guint64 first, guint64 end) {
  guint bits = 0;
  for (const guint16 *value = view_at(view, first); value < view_at(view, end); value++)
    bits |= *value;
  return bits;
}

static void add_move(Moves *moves, guint distance) {
  guint8 *latest = &moves->latest[distance % 8];
  if (*latest == 0 || moves->bundles[*latest - 1].count == BUNDLE_SIZE) {
    if (moves->n_bundles == MAX_BUNDLES)
      return;
    moves->bundles[moves->n_bundles] = (Bundle){.remainder = distance % 8};
    *latest = ++moves->n_bundles;
  }
  Bundle *bundle = &moves->bundles[*latest - 1];
  guint end = bundle->count == 0 ? BUNDLE_SIZE : bundle->count + 1U;
  for (guint i = bundle->count++; i < end; i++)
    bundle->bytes[i] = (guint16)(distance / 8);
}

static void list_moves(RareCheck *check, const View *view) {
  memset(check->moves, 0, check->n_values * sizeof *check->moves);
  for (guint part = 1; part + MAX_SPLITTING_GAME_TAKE <= check->reach; part++) {
    guint value = view->head[part];
    for (guint i = 0; value < check->n_values && i < check->game->n_take_rules; i++)
      if (check->game->take_rules[i].leaves & LEAVES_TWO)
        add_move(&check->moves[value], part + check->game->take_rules[i].amount);
  }
}

static int compare_frequencies(const void *first, const void *second) {
  const Frequency *a = first, *b = second;
  return a->n_heaps != b->n_heaps ? (int)b->n_heaps - (int)a->n_heaps
                                  : (int)a->value - (int)b->value;
}

/* Starts the planes afresh from the latest heaps, with room for the values that have `bits`. */
static void draw_planes(RareCheck *check, const View *view, guint bits) {
  /* Below half of the heap, the two parts of a split are never equal, which some games forbid. */
  guint reach = MAX_DISTANCE;
  while (reach >= view->count / 2 || reach > view->max_part)
    reach /= 2;
  check->base = view->count - reach;
  bits |= bits_of_values(view, check->base, view->count);
  if (bits >= check->n_values) {
    check->n_values = 1U << g_bit_storage(bits);
    check->planes = g_realloc_n(check->planes, check->n_values, PLANE_BYTES);
    check->fullest = g_renew(Frequency, check->fullest, check->n_values);
    check->moves = g_renew(Moves, check->moves, check->n_values);
    check->reach = 0;
  }
  if (reach != check->reach) {
    check->reach = reach;
    list_moves(check, view);
  }
  memset(check->planes, 0, (gsize)check->n_values * PLANE_BYTES);
  for (guint value = 0; value < check->n_values; value++)
    check->fullest[value] = (Frequency){value, 0};
  for (guint64 heap = check->base; heap < view->count; heap++)
    check->fullest[*view_at(view, heap)].n_heaps++;
  qsort(check->fullest, check->n_values, sizeof *check->fullest, compare_frequencies);
  check->n_fullest = check->n_values;
  while (check->fullest[check->n_fullest - 1].n_heaps * MAX_EMPTINESS < check->fullest[0].n_heaps)
    check->n_fullest--;
  flip_bits(check, view, check->base, view->count);
  check->n_drawn = view->count;
}

/* Puts every heap below `end` into the planes. */
static void extend_planes(RareCheck *check, const View *view, guint64 end) {
  /* While the table is small they are drawn more often, since they can then reach further. */
  guint64 room = check->reach + MIN(PLANE_HEAPS, check->base);
  gboolean has_room = check->n_drawn > 0 && end - check->base <= room;
  guint bits = bits_of_values(view, has_room ? check->n_drawn : view->count, end);
  if (!has_room || bits >= check->n_values)
    draw_planes(check, view, bits);
  flip_bits(check, view, check->n_drawn, end);
}

/* These helpers take pointers, and are inlined, so that they suit any width of vector register. */
#define LANES_INLINE __attribute__((always_inline)) static inline

/* Clears each lane whose bit is set in a plane, where lane 0 is at bit `first` less the distance of
 * any of the first `n_moves` moves of the bundle. */
LANES_INLINE void clear_lanes(Lanes *lanes, const guint8 *plane, guint64 first,
                              const Bundle *bundle, guint n_moves) {
  guint64 start = first - bundle->remainder;
  Lanes low = {0}, high = {0};
  for (guint i = 0; i < n_moves; i++) {
    const guint8 *bytes = plane + start / 8 - bundle->bytes[i];
    Lanes loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    low |= loaded;
    memcpy(&loaded, bytes + 1, sizeof loaded);
    high |= loaded;
  }
  /* Each byte of the result has its low bits from one byte, and the others from the next. */
  guint shift = start % 8;
  guint64 from_low = (0xFFU >> shift) * (guint64)0x0101010101010101U;
  *lanes &= ~((low >> shift & from_low) | (high << (8 - shift) & ~from_low));
}

LANES_INLINE gboolean is_empty(const Lanes *lanes) {
  guint64 bits = 0;
  for (guint word = 0; word < LANE_WORDS; word++)
    bits |= (*lanes)[word];
  return bits == 0;
}

LANES_INLINE void keep_first_lanes(Lanes *lanes, guint count) {
  for (guint word = count / 64; word < LANE_WORDS; word++)
    (*lanes)[word] &= word == count / 64 ? GUINT64_TO_LE(((guint64)1 << count % 64) - 1) : 0;
}

/* Clears the lanes in which it finds a move to `value`. It stays with a plane for as long as that
 * clears some. Returns the number of bundles tried. */
LANES_INLINE guint clear_reached_lanes(const RareCheck *check, guint64 first, guint value,
                                       Lanes *lanes) {
  guint n_tried = 0;
  for (guint rank = 0; rank < check->n_fullest; rank++) {
    guint other = check->fullest[rank].value;
    const guint8 *plane = check->planes + (gsize)other * PLANE_BYTES;
    const Moves *moves = &check->moves[other ^ value];
    for (guint next = 0; next < moves->n_bundles;) {
      Lanes before = *lanes;
      guint end = MIN(next + BUNDLES_PER_TRY, moves->n_bundles);
      n_tried += end - next;
      for (; next < end; next++)
        clear_lanes(lanes, plane, first - check->base, &moves->bundles[next], BUNDLE_SIZE);
      if (is_empty(lanes))
        return n_tried;
      Lanes cleared = before ^ *lanes;
      if (is_empty(&cleared))
        break;
    }
  }
  return n_tried;
}

/* Whether any move from `heap` that the view can see reaches `value`. Adds to `*nodes`. */
static gboolean has_move_to(const RareCheck *check, const View *view, guint64 heap, guint value,
                            guint64 *nodes) {
  const HeapGame *game = check->game;
  for (guint i = 0; i < game->n_take_rules; i++)
    if ((game->take_rules[i].leaves & LEAVES_ONE) &&
        *view_at(view, heap - game->take_rules[i].amount) == value)
      return TRUE;
  for (guint i = 0; i < game->n_take_rules; i++) {
    if (!(game->take_rules[i].leaves & LEAVES_TWO))
      continue;
    guint64 rest = heap - game->take_rules[i].amount;
    gsize last = MIN((rest - (guint)game->unequal) / 2, view->max_part);
    gsize part = check->scan(view->head, view_at(view, rest), 1, last, value);
    *nodes += 1 + (part > 0 ? part : last) / SPLITS_PER_NODE;
    if (part > 0)
      return TRUE;
  }
  return FALSE;
}

/* Searches each of the lanes for a move to `value`, and records the first that has none. Returns
 * FALSE if the clock ends the work. */
static gboolean scan_lanes(const RareCheck *check, const View *view, const Lanes *lanes,
                           guint value, CheckResult *result) {
  for (guint word = 0; word < LANE_WORDS; word++) {
    for (guint64 bits = GUINT64_FROM_LE((*lanes)[word]); bits != 0; bits &= bits - 1) {
      guint lane = 64 * word + (guint)__builtin_ctzll(bits);
      guint64 nodes = 0;
      gboolean is_reached = has_move_to(check, view, view->count + lane, value, &nodes);
      result->nodes += nodes;
      if (!effort_watch_clock(check->effort, nodes))
        return FALSE;
      if (!is_reached) {
        result->n_proven = lane;
        result->missing_value = value;
        return TRUE;
      }
    }
  }
  return TRUE;
}

/* Goes up through the values. A lane that fails takes all later lanes out of the check, since their
 * candidates rest on its own. An earlier lane may still fail at a larger value. */
LANES_INLINE gboolean check_values(const RareCheck *check, const View *view, CheckResult *result) {
  guint64 first = view->count, n_tried = 0;
  Lanes above = ~(Lanes){0}; /* the lanes whose candidates are above the value */
  keep_first_lanes(&above, result->n_proven);
  for (guint value = 0; !is_empty(&above); value++) {
    clear_lanes(&above, check->planes + (gsize)value * PLANE_BYTES, first - check->base,
                &(Bundle){0}, 1);
    guint64 rare_lanes = (sparse_space_is_common(check->space, first, value) ? 0 : EVEN_LANES) |
                         (sparse_space_is_common(check->space, first + 1, value) ? 0 : ~EVEN_LANES);
    Lanes lanes = above & rare_lanes;
    if (is_empty(&lanes))
      continue;
    n_tried += clear_reached_lanes(check, first, value, &lanes);
    if (is_empty(&lanes))
      continue;
    Lanes left = lanes; /* a copy, so that `lanes` can stay in a register */
    if (!scan_lanes(check, view, &left, value, result))
      return FALSE;
    keep_first_lanes(&above, result->n_proven);
  }
  result->nodes += n_tried / BUNDLES_PER_NODE;
  return TRUE;
}

#if defined(__x86_64__) && defined(__GNUC__)
__attribute__((target("avx2,bmi")))
#endif
static gboolean
check_values_avx2(const RareCheck *check, const View *view, CheckResult *result) {
  return check_values(check, view, result);
}

gboolean rare_check_run(RareCheck *check, const View *view, guint n_heaps, CheckResult *result) {
  guint64 end = view->count + n_heaps;
  extend_planes(check, view, end);
  *result = (CheckResult){.n_proven = n_heaps};
  gboolean is_complete =
      check->uses_avx2 ? check_values_avx2(check, view, result) : check_values(check, view, result);
  if (!is_complete)
    result->n_proven = 0;
  /* Only proven values may stay in the planes. */
  check->n_drawn = view->count + result->n_proven;
  flip_bits(check, view, check->n_drawn, end);
  return is_complete;
}

void rare_check_forget(RareCheck *check) {
  check->n_drawn = 0;
}

RareCheck *rare_check_new(const HeapGame *game, const SparseSpace *space, Effort *effort) {
  RareCheck *check = g_new0(RareCheck, 1);
  check->game = game;
  check->space = space;
  check->effort = effort;
  check->scan = split_scan_choose();
  check->uses_avx2 = split_scan_uses_avx2();
  return check;
}

void rare_check_free(RareCheck *check) {
  g_free(check->planes);
  g_free(check->fullest);
  g_free(check->moves);
  g_free(check);
}
