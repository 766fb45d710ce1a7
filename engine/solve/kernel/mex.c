/* Two invariants make the result exact:
 *
 * 1. A mark is set only for a value that a legal move reaches.
 * 2. A value is accepted as the mex only when every move that could reach it has been tried. For a
 *    common value those are the moves that do not split and the splits with a rare part, all of
 *    which get marked. For a rare value they are all moves, so the far splits are scanned. */
#include "solve/kernel/mex.h"

#include "solve/kernel/view.h"

#define MIN_WITNESSES 8
#define HEAPS_BETWEEN_TUNINGS 256
/* A scan costs this many marks to start, and one more for every SPLITS_PER_MARK splits. */
#define SCAN_START_COST 40
#define SPLITS_PER_MARK 12
/* Scans may cost this much, which is some microseconds, before may_go_on() is asked. */
#define MARKS_BETWEEN_WATCHES 16384

void mex_finder_init(MexFinder *finder, const MexInput *input, Effort *effort) {
  finder->input = input;
  finder->effort = effort;
  finder->witness_limit = MIN_WITNESSES;
}

/* Watches the clock after work of `cost` marks. Returns FALSE if it ends the work. */
static gboolean may_go_on(const MexFinder *finder, guint64 cost) {
  return effort_watch_clock(finder->effort, 1 + cost / MARKS_PER_NODE);
}

/* For each of `parts` and each lane, marks the split of `rest + lane` that has that part. */
static void mark_parts(Marks *restrict marks, const guint16 *restrict values, gsize rest,
                       const RarePart *restrict parts, gsize n_parts) {
  for (gsize i = 0; i < n_parts; i++)
    mark_lanes(marks, values + rest - parts[i].size, parts[i].value);
}

/* Like mark_parts() for one part, but leaves out a lane that it would split into equal halves. */
static void mark_part_if_unequal(Marks *marks, const guint16 *values, gsize rest, RarePart part) {
  for (guint lane = 0; lane < LANES; lane++)
    if (2 * (gsize)part.size != rest + lane)
      marks[values[rest + lane - part.size] ^ part.value].lane[lane] = 1;
}

/* How many of the first `n_rare` rare heaps are smaller than `size`. */
static gsize count_rare_below(const SparseSpace *space, gsize n_rare, guint64 size) {
  gsize low = 0, high = n_rare;
  while (low < high) {
    gsize middle = (low + high) / 2;
    if (space->rare[middle].size < size)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* In each lane, marks the splits of `rest + lane` that have a rare part from `near` to
 * `rest - near`. Returns the cost for one lane. */
static gsize mark_rare_parts(const MexInput *input, Marks *marks, gsize rest) {
  const SparseSpace *space = input->space;
  if (space->n_rare == 0)
    return 0;
  gsize end = count_rare_below(space, space->n_rare, rest - input->near + 1);
  gsize next = count_rare_below(space, end, input->near);
  if (input->takes.unequal) {
    /* Equal halves are no move in this game, so the parts around the middle need a check. */
    gsize middle = count_rare_below(space, end, rest / 2);
    mark_parts(marks, input->values, rest, space->rare + next, middle - next);
    for (next = middle; next < end && space->rare[next].size <= (rest + LANES) / 2; next++)
      mark_part_if_unequal(marks, input->values, rest, space->rare[next]);
  }
  if (next < end)
    mark_parts(marks, input->values, rest, space->rare + next, end - next);
  return end;
}

/* Once the list is full, new witnesses replace the old ones in rotation. */
static void add_witness(MexFinder *finder, gsize size) {
  guint index;
  if (finder->n_witnesses < finder->witness_limit)
    index = finder->n_witnesses++;
  else
    index = finder->n_replaced++ % finder->n_witnesses;
  finder->witnesses[index] = (RarePart){(guint32)size, finder->input->values[size]};
}

/* Whether a far split of `heap` reaches `value`, which is not marked. */
static gboolean scan_finds(MexFinder *finder, guint64 heap, guint value) {
  const MexInput *input = finder->input;
  /* A split that gives a common value has a rare part, and those are found by marking. */
  if (sparse_space_is_common(input->space, heap, value))
    return FALSE;
  for (guint i = 0; i < input->takes.n_split; i++) {
    gsize rest = heap - input->takes.split[i];
    gsize last = takes_last_part(&input->takes, rest);
    gsize part = input->scan(input->values, input->values + rest, input->near, last, value);
    guint64 cost = SCAN_START_COST + (part > 0 ? part : last) / SPLITS_PER_MARK;
    finder->cost += cost;
    if (part == 0)
      continue;
    finder->recent_scans += cost;
    /* Witnesses are marked with no check for equal halves. With this margin, a witness is below
     * half of the rest of every heap in this chunk or a later one, whatever the take. */
    if (part + MAX_SPLITTING_GAME_TAKE < last)
      add_witness(finder, part);
    return TRUE;
  }
  return FALSE;
}

/* Goes up through the values in all lanes at once, until each lane has met a value that is neither
 * marked nor found by a scan. Every lane stops by `span`, which no split reaches. Returns FALSE if
 * the clock ends the work first. */
static gboolean find_lower_bounds(MexFinder *finder, Group *group, guint64 first) {
  const Marks *marks = group->marks;
  guint64 watched_cost = finder->cost;
  Marks searching = {.lane = {1, 1, 1, 1, 1, 1, 1, 1}};
  for (guint value = 0; searching.all_lanes != 0; value++) {
    /* Bit 8 * lane is set for each lane that is still searching and has no mark for this value. */
    guint64 unmarked = GUINT64_FROM_LE(searching.all_lanes & ~marks[value].all_lanes);
    for (; unmarked != 0; unmarked &= unmarked - 1) {
      guint lane = (guint)__builtin_ctzll(unmarked) / 8;
      if (!scan_finds(finder, first + lane, value)) {
        group->lower_bound[lane] = value;
        searching.lane[lane] = 0;
      }
    }
    if (finder->cost - watched_cost > MARKS_BETWEEN_WATCHES) {
      if (!may_go_on(finder, finder->cost - watched_cost))
        return FALSE;
      watched_cost = finder->cost;
    }
  }
  return TRUE;
}

gboolean mex_prepare(MexFinder *finder, Group *group, guint64 first) {
  const MexInput *input = finder->input;
  Marks *marks = group->marks;
  group->span = input->span;
  memset(marks, 0, (group->span + 1) * sizeof *marks);
  for (guint i = 0; i < input->takes.n_split; i++) {
    gsize rest = first - input->takes.split[i];
    mark_parts(marks, input->values, rest, finder->witnesses, finder->n_witnesses);
    gsize rare_cost = mark_rare_parts(input, marks, rest);
    /* `near` stands for the marks that mex_finish() will make. */
    guint64 cost = LANES * (rare_cost + finder->n_witnesses + input->near);
    finder->cost += cost;
    if (!may_go_on(finder, cost))
      return FALSE;
  }
  return find_lower_bounds(finder, group, first);
}

/* Marks the moves that do not split, and the near splits. It goes LANES parts further, because
 * mark_rare_parts() stops at the same rare part in every lane, and so leaves out up to LANES - 1
 * far splits in the later lanes. The heap is too large for any move to take all of it. */
static void mark_near_moves(const MexInput *input, Marks *marks, guint64 heap, guint lane) {
  const guint16 *values = input->values;
  const Takes *takes = &input->takes;
  for (guint i = 0; i < takes->n_whole; i++)
    marks[values[heap - takes->whole[i]]].lane[lane] = 1;
  for (guint i = 0; i < takes->n_split; i++) {
    gsize rest = heap - takes->split[i];
    for (gsize part = 1, end = input->near + LANES; part < end; part++)
      marks[values[part] ^ values[rest - part]].lane[lane] = 1;
  }
}

guint mex_finish(MexFinder *finder, Group *group, guint64 heap, guint lane) {
  Marks *marks = group->marks;
  /* The span may have grown since the group was prepared. */
  guint span = finder->input->span;
  if (span > group->span)
    memset(marks + group->span + 1, 0, (span - group->span) * sizeof *marks);
  group->span = span;
  mark_near_moves(finder->input, marks, heap, lane);

  /* mex_prepare() has already scanned for the lower bound, in vain. */
  guint value = group->lower_bound[lane];
  if (!marks[value].lane[lane])
    return value;
  do
    value++;
  while (marks[value].lane[lane] || scan_finds(finder, heap, value));
  return value;
}

/* Each witness costs one mark for each heap and take. The limit grows while the scans that more
 * witnesses might have saved cost more than that, and shrinks otherwise. */
void mex_tune_witnesses(MexFinder *finder, guint n_heaps) {
  finder->recent_heaps += n_heaps;
  if (finder->recent_heaps < HEAPS_BETWEEN_TUNINGS)
    return;
  guint limit = finder->witness_limit;
  guint64 witness_cost = finder->recent_heaps * limit * finder->input->takes.n_split;
  limit = finder->recent_scans > witness_cost ? limit + limit / 8 : limit - limit / 8;
  finder->witness_limit = CLAMP(limit, MIN_WITNESSES, MAX_WITNESSES);
  finder->n_witnesses = MIN(finder->n_witnesses, finder->witness_limit);
  finder->recent_scans = finder->recent_heaps = 0;
}
