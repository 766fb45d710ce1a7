/* A block is some consecutive heaps, one in each lane. The moves that leave a heap before the
 * block, whose value is known, are tried for the whole block at once, with planes or with marks.
 * The few that leave a heap within the block are then tried heap by heap. We call their takes near.
 */
#include "solve/values/subtraction.h"

#include "solve/kernel/instructions.h"
#include "solve/kernel/marks.h"
#include "solve/kernel/sparse-space.h"

/* With more values than this, marks cost no more than planes, and need less memory. */
#define MAX_PLANE_VALUES 64
#define SLICE_WORDS 4
/* A slice is the part of a plane that one load reads. It starts on a byte, up to 7 bits before the
 * first lane, so it has a byte to spare. */
#define PLANE_LANES (64 * SLICE_WORDS - 8)
/* A plane has this many empty bits at each end, so that a slice may reach beyond the heaps. */
#define PLANE_MARGIN (64 * SLICE_WORDS)
#define MARK_GROUPS 8
#define MARK_LANES ((gsize)MARK_GROUPS * LANES)
/* The values that a take leaves are prefetched this many takes before they are needed. */
#define PREFETCH_TAKES 8
#define VALUES_PER_CACHE_LINE 32
/* A step is one load of a slice, or one mark. */
#define STEPS_PER_NODE 64
#define TAKES_BETWEEN_WATCHES 1024
/* Saved tables can add millions of values at once. They are recorded this many at a time. */
#define CATCH_UP_HEAPS 4096

typedef struct {
  guint64 words[SLICE_WORDS];
} Slice;

struct Subtraction {
  const Rules *rules;
  Effort *effort;
  gsize reserved_bytes; /* for `takes` */
  /* The takes found so far, as guint32 in ascending order, by their remainder modulo 8. Slices for
   * takes with the same remainder are shifted alike, so they are ORed first and shifted once. */
  GArray *takes[8];
  guint8 near_takes[PLANE_LANES]; /* those below PLANE_LANES once more, in ascending order */
  guint n_near_takes;
  HeapMove next_take; /* the first that is not in `takes`, if has_next_take */
  gboolean has_next_take;

  guint64 n_recorded; /* the heaps below this are counted in `n_values`, and are in the planes */
  guint n_values;     /* one more than the largest value */
  gboolean uses_planes, uses_avx2;
  /* Bit PLANE_MARGIN + n of plane v is set if heap n has the value v. */
  guint8 *planes[MAX_PLANE_VALUES];
  gsize plane_bytes[MAX_PLANE_VALUES];
  guint8 *marks; /* room for an array of Marks for each group of a block */
  gsize mark_bytes;
  guint64 steps; /* work that is not charged yet */
};

void subtraction_save_memory(Subtraction *subtraction) {
  for (guint value = 0; value < MAX_PLANE_VALUES; value++) {
    g_clear_pointer(&subtraction->planes[value], g_free);
    memory_release(&subtraction->effort->memory, subtraction->plane_bytes[value]);
    subtraction->plane_bytes[value] = 0;
  }
  subtraction->uses_planes = FALSE;
}

/* Grows a buffer to at least `needed` bytes, of which the new ones are 0. Returns FALSE, with
 * nothing changed, if memory is refused. */
static gboolean grow(Effort *effort, guint8 **buffer, gsize *bytes, gsize needed) {
  if (needed <= *bytes)
    return TRUE;
  gsize added = needed + needed / 8 - *bytes;
  if (!memory_reserve(&effort->memory, added))
    return FALSE;
  guint8 *grown = g_try_realloc(*buffer, *bytes + added);
  if (grown == NULL) {
    memory_release(&effort->memory, added);
    return FALSE;
  }
  memset(grown + *bytes, 0, added);
  *buffer = grown;
  *bytes += added;
  return TRUE;
}

/* Brings the planes up to date with the table. If they would be too many or too large, it gives
 * them up for good. */
static void record_values(Subtraction *subtraction, const Sequence *values) {
  for (guint64 heap = subtraction->n_recorded; heap < values->count; heap++)
    subtraction->n_values = MAX(subtraction->n_values, values->at[heap] + 1U);
  gsize needed = (values->count + 2 * (gsize)PLANE_MARGIN) / 8 + 1;
  for (guint value = 0; subtraction->uses_planes && value < subtraction->n_values; value++)
    if (value == MAX_PLANE_VALUES || !grow(subtraction->effort, &subtraction->planes[value],
                                           &subtraction->plane_bytes[value], needed))
      subtraction_save_memory(subtraction);
  for (guint64 heap = subtraction->n_recorded; subtraction->uses_planes && heap < values->count;
       heap++)
    subtraction->planes[values->at[heap]][(PLANE_MARGIN + heap) / 8] |= (guint8)(1U << heap % 8);
  subtraction->n_recorded = values->count;
}

/* Lists the takes below `end`. Returns FALSE if memory is refused. */
static gboolean find_takes(Subtraction *subtraction, guint64 end) {
  const gsize bytes = 2 * sizeof(guint32); /* A GArray may be half empty. */
  while (subtraction->has_next_take && subtraction->next_take.take < end) {
    if (!memory_reserve(&subtraction->effort->memory, bytes)) {
      if (!subtraction->uses_planes)
        return FALSE;
      subtraction_save_memory(subtraction);
      continue;
    }
    subtraction->reserved_bytes += bytes;
    guint32 take = (guint32)subtraction->next_take.take;
    g_array_append_val(subtraction->takes[take % 8], take);
    if (take < PLANE_LANES)
      subtraction->near_takes[subtraction->n_near_takes++] = (guint8)take;
    subtraction->has_next_take =
        heap_game_next_take(subtraction->rules, G_MAXUINT64, &subtraction->next_take);
  }
  return TRUE;
}

/* ORs the slices that start `take / 8` bytes before `origin`, for each of the takes. It is inlined
 * so that it can be compiled for each width of vector register. */
__attribute__((always_inline)) static inline Slice or_slices(const guint8 *origin,
                                                             const guint32 *takes, gsize count) {
  typedef guint64 Vector __attribute__((vector_size(sizeof(Slice)), aligned(1), may_alias));
  Vector sum = {0};
#pragma GCC unroll 4
  for (gsize i = 0; i < count; i++)
    sum |= *(const Vector *)(origin - takes[i] / 8);
  return (Slice){{sum[0], sum[1], sum[2], sum[3]}};
}

#ifdef HAS_X86_LOOPS
__attribute__((TARGET_AVX2))
#endif
static Slice
or_slices_avx2(const guint8 *origin, const guint32 *takes, gsize count) {
  return or_slices(origin, takes, count);
}

/* Sets a bit in `lanes` for each bit of the slice, starting from bit `shift`, which is below 8. */
static void or_shifted(Slice *lanes, const Slice *slice, guint shift) {
  for (guint word = 0; word < SLICE_WORDS; word++) {
    guint64 next = word + 1 < SLICE_WORDS ? GUINT64_FROM_LE(slice->words[word + 1]) : 0;
    lanes->words[word] |= GUINT64_FROM_LE(slice->words[word]) >> shift | next << 1 << (63 - shift);
  }
}

/* Finds the lanes from which some take leaves a heap before the block that has this value. Returns
 * FALSE if the clock ends the work. */
static gboolean reach_by_plane(Subtraction *subtraction, guint64 first, guint value, Slice *lanes) {
  *lanes = (Slice){0};
  for (guint remainder = 0; remainder < 8; remainder++) {
    const GArray *takes = subtraction->takes[remainder];
    guint64 bit = PLANE_MARGIN + first - remainder;
    for (guint i = 0; i < takes->len; i += TAKES_BETWEEN_WATCHES) {
      guint count = MIN(takes->len - i, TAKES_BETWEEN_WATCHES);
      const guint8 *origin = subtraction->planes[value] + bit / 8;
      const guint32 *some = &g_array_index(takes, guint32, i);
      Slice slice = subtraction->uses_avx2 ? or_slices_avx2(origin, some, count)
                                           : or_slices(origin, some, count);
      or_shifted(lanes, &slice, bit % 8);
      subtraction->steps += count;
      if (!effort_watch_clock(subtraction->effort, count / STEPS_PER_NODE))
        return FALSE;
    }
  }
  return TRUE;
}

/* Sets `reached[value * stride]` for the value that each take up to `max_take` leaves of the next
 * heap of the table. */
static void mark_near_takes(Subtraction *subtraction, const Sequence *values, guint64 max_take,
                            guint8 *reached, gsize stride) {
  guint i = 0;
  for (; i < subtraction->n_near_takes && subtraction->near_takes[i] <= max_take; i++)
    reached[values->at[values->count - subtraction->near_takes[i]] * stride] = 1;
  subtraction->steps += i + 1;
}

static void extend_by_planes(Subtraction *subtraction, Sequence *values, guint n_lanes) {
  Slice lanes[MAX_PLANE_VALUES];
  guint n_planes = subtraction->n_values;
  for (guint value = 0; value < n_planes; value++)
    if (!reach_by_plane(subtraction, values->count, value, &lanes[value]))
      return;
  for (guint lane = 0; lane < n_lanes; lane++) {
    /* Each heap raises the largest value by 1 at most. */
    guint8 reached[MAX_PLANE_VALUES + PLANE_LANES + 1] = {0};
    mark_near_takes(subtraction, values, lane, reached, 1);
    guint value = 0;
    while (reached[value] || (value < n_planes && lanes[value].words[lane / 64] >> lane % 64 & 1))
      value++;
    values->at[values->count++] = (guint16)value;
  }
}

/* Marks, in each lane, the value that this take leaves, if that is of a heap before the block.
 * `marks` holds an array of `n_marks` for each group, one after the other. */
static inline void mark_take(Marks *restrict marks, gsize n_marks, const guint16 *restrict values,
                             guint64 first, guint64 take) {
  if (take < MARK_LANES || take > first) {
    for (guint64 lane = MAX(take, first) - first; lane < MIN(take, MARK_LANES); lane++)
      marks[lane / LANES * n_marks + values[first + lane - take]].lane[lane % LANES] = 1;
    return;
  }
#pragma GCC unroll 8
  for (gsize group = 0; group < MARK_GROUPS; group++)
    mark_lanes(marks + group * n_marks, values + first - take + group * LANES, 0);
}

/* Each take reads from another place in the table, which the processor cannot foresee. */
static inline void prefetch_take(const guint16 *values, guint64 first, guint64 take) {
  for (gsize lane = 0; take <= first && lane <= MARK_LANES; lane += VALUES_PER_CACHE_LINE)
    __builtin_prefetch(values + first - take + lane);
}

/* Marks each of the takes for the block at the end of the table. */
static void mark_takes(Marks *marks, gsize n_marks, const Sequence *values, const guint32 *takes,
                       gsize count) {
  const guint16 *table = values->at;
  guint64 first = values->count;
  for (gsize i = 0; i < count; i++) {
    if (i + PREFETCH_TAKES < count)
      prefetch_take(table, first, takes[i + PREFETCH_TAKES]);
    mark_take(marks, n_marks, table, first, takes[i]);
  }
}

/* Finds the least value that has no mark, for all the lanes of a group at once. */
static void find_unmarked(const Marks *marks, gsize least[LANES]) {
  Marks searching = {.lane = {1, 1, 1, 1, 1, 1, 1, 1}};
  for (gsize value = 0; searching.all_lanes != 0; value++) {
    guint64 unmarked = searching.all_lanes & ~marks[value].all_lanes;
    searching.all_lanes ^= unmarked;
    for (guint64 bits = GUINT64_FROM_LE(unmarked); bits != 0; bits &= bits - 1)
      least[__builtin_ctzll(bits) / 8] = value;
  }
}

/* Returns as subtraction_run does. */
static gboolean extend_by_marks(Subtraction *subtraction, Sequence *values, guint n_lanes) {
  /* Each heap raises the largest value by 1 at most. */
  gsize n_marks = subtraction->n_values + MARK_LANES + 1;
  gsize bytes = MARK_GROUPS * n_marks * sizeof(Marks);
  if (!grow(subtraction->effort, &subtraction->marks, &subtraction->mark_bytes, bytes))
    return FALSE;
  Marks *marks = memset(subtraction->marks, 0, bytes);
  subtraction->steps += bytes;
  for (guint remainder = 0; remainder < 8; remainder++) {
    const GArray *takes = subtraction->takes[remainder];
    for (guint i = 0; i < takes->len; i += TAKES_BETWEEN_WATCHES) {
      guint64 count = MIN(takes->len - i, TAKES_BETWEEN_WATCHES);
      mark_takes(marks, n_marks, values, &g_array_index(takes, guint32, i), count);
      subtraction->steps += count * MARK_LANES;
      if (!effort_watch_clock(subtraction->effort, count * MARK_LANES / STEPS_PER_NODE))
        return TRUE;
    }
  }
  gsize least[MARK_LANES];
  for (gsize group = 0; group < MARK_GROUPS; group++)
    find_unmarked(marks + group * n_marks, least + group * LANES);
  for (guint lane = 0; lane < n_lanes; lane++) {
    guint8 *reached = (guint8 *)&marks[lane / LANES * n_marks] + lane % LANES;
    mark_near_takes(subtraction, values, lane, reached, sizeof(Marks));
    gsize value = least[lane];
    while (reached[value * sizeof(Marks)])
      value++;
    if (value >= VALUE_BOUND)
      return FALSE;
    values->at[values->count++] = (guint16)value;
  }
  return TRUE;
}

gboolean subtraction_run(Subtraction *subtraction, Sequence *values, guint64 end) {
  while (values->count - subtraction->n_recorded > CATCH_UP_HEAPS) {
    record_values(subtraction,
                  &(Sequence){.at = values->at, .count = subtraction->n_recorded + CATCH_UP_HEAPS});
    if (!find_takes(subtraction, subtraction->n_recorded))
      return FALSE;
    if (!effort_spend(subtraction->effort, CATCH_UP_HEAPS / 4))
      return TRUE;
  }
  while (values->count < end) {
    record_values(subtraction, values);
    if (!find_takes(subtraction, MIN(end, values->count + PLANE_LANES)))
      return FALSE;
    guint n_lanes =
        (guint)MIN(end - values->count, subtraction->uses_planes ? PLANE_LANES : MARK_LANES);
    if (subtraction->uses_planes)
      extend_by_planes(subtraction, values, n_lanes);
    else if (!extend_by_marks(subtraction, values, n_lanes))
      return FALSE;
    guint64 nodes = 1 + subtraction->steps / STEPS_PER_NODE;
    subtraction->steps = 0;
    if (!effort_spend(subtraction->effort, nodes) || effort_is_interrupted(subtraction->effort))
      break;
  }
  return TRUE;
}

Subtraction *subtraction_new(const Rules *rules, Effort *effort) {
  Subtraction *subtraction = g_new0(Subtraction, 1);
  subtraction->rules = rules;
  subtraction->effort = effort;
  for (guint remainder = 0; remainder < 8; remainder++)
    subtraction->takes[remainder] = g_array_new(FALSE, FALSE, sizeof(guint32));
  subtraction->has_next_take = heap_game_next_take(rules, G_MAXUINT64, &subtraction->next_take);
  /* A few dozen takes are not worth the memory of the planes. */
  subtraction->uses_planes = heap_game_of(rules)->kind != TAKES_TERMS;
  subtraction->uses_avx2 = instructions_choose() >= INSTRUCTIONS_AVX2;
  return subtraction;
}

void subtraction_free(Subtraction *subtraction) {
  subtraction_save_memory(subtraction);
  for (guint remainder = 0; remainder < 8; remainder++)
    g_array_unref(subtraction->takes[remainder]);
  memory_release(&subtraction->effort->memory,
                 subtraction->reserved_bytes + subtraction->mark_bytes);
  g_free(subtraction->marks);
  g_free(subtraction);
}
