/* Each heap of the batch is one lane. Take t objects and split off a part a: the lanes in which
 * that move reaches the value v are the bits of the plane of v XOR G(a) that lie t + a before the
 * batch. We call t + a the distance of the move.
 *
 * The parts are ours to choose, so we choose those that lead to the fullest planes. */
#include "solve/kernel/rare-check.h"

#include "solve/kernel/instructions.h"
#include "solve/kernel/move-search.h"
#include "solve/kernel/planes.h"

#define MAX_MOVES 256
#define BUNDLE_SIZE 8
/* Moves are tried this many at a time, and a plane is left when they clear no lane. */
#define MOVES_PER_TRY 32
#define MOVES_PER_NODE 64
/* In the byte order of Lanes, whatever that of the processor. */
#define EVEN_LANES 0x5555555555555555U

/* The first moves whose smaller part has one value, each as the planes_offset() of its distance.
 * They are loaded in whole bundles, so the last is repeated up to a multiple of BUNDLE_SIZE. */
typedef struct {
  guint count;
  gint32 offsets[MAX_MOVES];
} Moves;

/* The lanes for which no move to a rare value has been found yet. */
typedef struct {
  Lanes lanes;
  guint value;
} Need;

struct RareCheck {
  Planes planes;
  Need needs[CANDIDATE_VALUE_BOUND]; /* those of the current batch, in ascending order of value */
  guint n_needs;

  const SparseSpace *space;
  Effort *effort;
  MoveSearch search;
  gboolean uses_avx2;
  Moves *moves; /* by the value of the part, for the distances up to `reach` */
  guint reach;
};

static void add_move(Moves *moves, guint distance) {
  if (moves->count == MAX_MOVES)
    return;
  guint i = moves->count++;
  do
    moves->offsets[i++] = planes_offset(distance);
  while (i % BUNDLE_SIZE != 0);
}

static void forget_moves(RareCheck *check) {
  memset(check->moves, 0, CANDIDATE_VALUE_BOUND * sizeof *check->moves);
  check->reach = 0;
}

/* Brings the moves into line with the reach of the planes. */
static void list_moves(RareCheck *check, const View *view) {
  const Takes *takes = &check->search.takes;
  if (check->planes.reach < check->reach)
    forget_moves(check);
  guint part = MAX(check->reach, MAX_SPLITTING_GAME_TAKE) - MAX_SPLITTING_GAME_TAKE + 1;
  check->reach = check->planes.reach;
  for (; part + MAX_SPLITTING_GAME_TAKE <= check->reach; part++)
    for (guint i = 0; view->head[part] < CANDIDATE_VALUE_BOUND && i < takes->n_split; i++)
      add_move(&check->moves[view->head[part]], part + takes->split[i]);
}

/* These helpers take pointers, and are inlined, so that they suit any width of vector register. */
#define LANES_INLINE __attribute__((always_inline)) static inline

LANES_INLINE gboolean is_empty(const Lanes *lanes) {
  guint64 bits = 0;
  for (guint word = 0; word < LANE_WORDS; word++)
    bits |= (*lanes)[word];
  return bits == 0;
}

static inline gboolean has_lane(const Lanes *lanes, guint lane) {
  return ((const guint8 *)lanes)[lane / 8] >> lane % 8 & 1;
}

/* Lists the rare values that the heaps from `first` on need a move to, as far as they are drawn. */
LANES_INLINE void list_needs(RareCheck *check, guint64 first) {
  const Planes *planes = &check->planes;
  Lanes above = {0}; /* the lanes whose candidates are above the value */
  for (guint value = 0; value < planes->n_used; value++)
    above |= planes->lanes_of_value[value];
  for (guint lane = 0; lane < first % BATCH_SIZE; lane++)
    above[lane / 64] &= ~GUINT64_TO_LE((guint64)1 << lane % 64);
  guint n_needs = 0;
  for (guint value = 0; !is_empty(&above); value++) {
    above &= ~planes->lanes_of_value[value];
    guint64 rare_lanes = (sparse_space_is_common(check->space, 0, value) ? 0 : EVEN_LANES) |
                         (sparse_space_is_common(check->space, 1, value) ? 0 : ~EVEN_LANES);
    Lanes lanes = above & rare_lanes;
    check->needs[n_needs] = (Need){lanes, value};
    n_needs += !is_empty(&lanes);
  }
  check->n_needs = n_needs;
}

/* Clears the lanes in which one of the moves leads to the plane. It goes on for as long as that
 * clears some. Returns the number of moves tried. */
LANES_INLINE guint try_moves(Lanes *lanes, const guint8 *plane, const Moves *moves) {
  gsize next = 0;
  while (next < moves->count) {
    Lanes reached = {0};
    for (gsize end = MIN(next + MOVES_PER_TRY, moves->count); next < end; next += BUNDLE_SIZE) {
      for (gsize i = 0; i < BUNDLE_SIZE; i++) {
        Lanes loaded;
        memcpy(&loaded, plane + moves->offsets[next + i], sizeof loaded);
        reached |= loaded;
      }
    }
    reached &= *lanes;
    *lanes ^= reached;
    if (is_empty(lanes) || is_empty(&reached))
      break;
  }
  return (guint)next;
}

/* Meets what needs it can with the planes, and keeps the others. It tries one plane for all the
 * needs before the next, so that the plane stays in the cache. Returns the work done in nodes. */
LANES_INLINE guint64 meet_needs(RareCheck *check, guint64 first) {
  guint64 n_tried = 0;
  for (guint index = 0; index < check->planes.count && check->n_needs > 0; index++) {
    guint other = check->planes.values[index], n_left = 0;
    const guint8 *plane = planes_at(&check->planes, index, first);
    for (guint i = 0; i < check->n_needs; i++) {
      Lanes lanes = check->needs[i].lanes;
      guint value = check->needs[i].value;
      n_tried += try_moves(&lanes, plane, &check->moves[other ^ value]);
      check->needs[n_left] = (Need){lanes, value};
      n_left += !is_empty(&lanes);
    }
    check->n_needs = n_left;
  }
  return n_tried / MOVES_PER_NODE;
}

static guint64 use_planes_portable(RareCheck *check, guint64 first) {
  list_needs(check, first);
  return meet_needs(check, first);
}

#ifdef HAS_X86_LOOPS
__attribute__((TARGET_AVX2))
#endif
static guint64
use_planes_avx2(RareCheck *check, guint64 first) {
  list_needs(check, first);
  return meet_needs(check, first);
}

/* Searches for each value that this heap still needs, and records the first that it has no move to.
 * Returns FALSE if the clock ends the work. */
static gboolean search_heap(RareCheck *check, const View *view, guint64 heap, CheckResult *result) {
  for (const Need *need = check->needs; need < check->needs + check->n_needs; need++) {
    if (!has_lane(&need->lanes, heap % BATCH_SIZE))
      continue;
    guint64 nodes = 0;
    gboolean is_reached = move_search_finds(&check->search, view, heap, need->value, &nodes);
    result->nodes += nodes;
    if (!effort_watch_clock(check->effort, nodes))
      return FALSE;
    if (!is_reached) {
      result->n_proven = (guint)(heap - view->count);
      result->missing_value = need->value;
      break;
    }
  }
  return TRUE;
}

/* A search that fails is slow, and the candidates after it are worthless. So the heaps are searched
 * in order, up to the first that fails. Returns FALSE if the clock ends the work. */
static gboolean search_heaps(RareCheck *check, const View *view, CheckResult *result) {
  Lanes needy = {0};
  for (guint i = 0; i < check->n_needs; i++)
    needy |= check->needs[i].lanes;
  for (guint word = 0; word < LANE_WORDS; word++) {
    for (guint64 bits = GUINT64_FROM_LE(needy[word]); bits != 0; bits &= bits - 1) {
      guint lane = 64 * word + (guint)__builtin_ctzll(bits);
      guint64 heap = view->count - view->count % BATCH_SIZE + lane;
      if (heap < view->count + result->n_proven && !search_heap(check, view, heap, result))
        return FALSE;
    }
  }
  return TRUE;
}

gboolean rare_check_run(RareCheck *check, const View *view, guint n_heaps, CheckResult *result) {
  planes_draw(&check->planes, view, view->count + n_heaps);
  list_moves(check, view);
  *result = (CheckResult){.n_proven = n_heaps};
  result->nodes = check->uses_avx2 ? use_planes_avx2(check, view->count)
                                   : use_planes_portable(check, view->count);
  gboolean is_complete = search_heaps(check, view, result);
  if (!is_complete)
    result->n_proven = 0;
  planes_forget_from(&check->planes, view->count + result->n_proven);
  return is_complete;
}

void rare_check_forget_from(RareCheck *check, guint64 heap) {
  planes_forget_from(&check->planes, heap);
  /* The moves rest on the values of the first heaps, which stay the same if the view only jumps. */
  if (heap > 0 && heap < check->reach)
    forget_moves(check);
}

gsize rare_check_memory(const RareCheck *check) {
  return sizeof *check + CANDIDATE_VALUE_BOUND * sizeof(Moves) + planes_memory(&check->planes);
}

RareCheck *rare_check_new(const HeapGame *game, const SparseSpace *space, Effort *effort) {
  RareCheck *check = g_aligned_alloc0(1, sizeof *check, sizeof(Lanes));
  check->space = space;
  check->effort = effort;
  check->moves = g_new0(Moves, CANDIDATE_VALUE_BOUND);
  move_search_init(&check->search, game);
  check->uses_avx2 = instructions_choose() >= INSTRUCTIONS_AVX2;
  return check;
}

void rare_check_free(RareCheck *check) {
  planes_clear(&check->planes);
  g_free(check->moves);
  g_aligned_free(check);
}
