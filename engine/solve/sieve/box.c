/* The sieve for games in which a move takes any numbers from the heaps of one window: neighbours in
 * Circular Nim, and any K heaps in Moore's Nim. The positions below the bounds form a box.
 *
 * One heap is chosen to run along the *lines* of the box, so that a word has a bit for each
 * position of a line. For each window, a word says which of them are lost or reach a lost position
 * within that window. It is the OR of that window's words in the lines that are one object lower in
 * one of its heaps. The first position that no window reaches is lost, and a line has no second
 * one. The windows are the lanes of a vector, so a line takes a few instructions for each heap.
 *
 * The other heaps are the *axes* along which the lines lie. Only the words of the last *slab*, in
 * which the first axis is fixed, are needed again. What stays is a byte for each line. */
#include <math.h>

#include "game/families/moore.h"
#include "solve/kernel/instructions.h"
#include "solve/sieve/sieve.h"

#define LINE_BITS 32
#define N_LANES 8
#define MAX_WINDOWS 64
#define MAX_HEAPS 64
#define MAX_VECTORS (MAX_WINDOWS / N_LANES)
/* The lines along the last axis are a row, which is never interrupted. */
#define MAX_ROW_LINES 1024
#define LINES_PER_BATCH 1024
#define LINES_PER_NODE 4

typedef guint32 Lanes
    __attribute__((vector_size(N_LANES * sizeof(guint32)), aligned(4), may_alias));

typedef struct {
  gsize heap;
  /* A heap that is too large for one line goes on along an axis of its own, in steps of a line. */
  gboolean continues_lines;
  guint64 extent, stride; /* The stride is in lines. */
  guint64 at;             /* Where the next row lies. */
  guint32 *in_window;     /* For each window, all ones if it holds the heap. */
} Axis;

typedef struct {
  guint64 windows[MAX_WINDOWS]; /* Each has a bit for each of its heaps. */
  guint n_windows, n_vectors;
  gsize line_heap;
  guint width; /* How many positions of a line have a number. */
  Axis axes[MAX_HEAPS + 2];
  guint n_axes;
  double n_lines;

  Instructions instructions;
  guint32 *masks;    /* The `in_window` of every axis, and then that of the lines. */
  guint32 *reached;  /* The windows' words, for each line of a slab. */
  guint32 *assigned; /* If the sieve has values: the positions of each line that have one. */
  guint8 *lost;      /* The lost position of each line, or LINE_BITS. */
} Box;

/* ---- The layout ---- */

/* Adds every set that has `n_more` heaps from `heap` on besides those of `window`. */
static gboolean add_subsets(Box *box, guint64 window, gsize heap, gsize n_heaps, gsize n_more) {
  if (n_more == 0) {
    if (box->n_windows == MAX_WINDOWS)
      return FALSE;
    box->windows[box->n_windows++] = window;
  }
  for (; n_more > 0 && heap + n_more <= n_heaps; heap++)
    if (!add_subsets(box, window | (guint64)1 << heap, heap + 1, n_heaps, n_more - 1))
      return FALSE;
  return TRUE;
}

/* Returns FALSE if there are too many. */
static gboolean list_windows(Box *box, const Rules *rules, gsize n_heaps) {
  gsize size = MIN(moore_max_heaps(rules), n_heaps);
  if (rules_heap_order(rules) != HEAPS_IN_CIRCLE)
    return add_subsets(box, 0, 0, n_heaps, size);
  for (; box->n_windows < n_heaps; box->n_windows++)
    for (gsize i = 0; i < size; i++)
      box->windows[box->n_windows] |= (guint64)1 << ((box->n_windows + i) % n_heaps);
  return TRUE;
}

/* The heap that fills its lines best. */
static gsize choose_line_heap(const Position *bounds) {
  gsize best = 0;
  guint64 most = 0;
  for (gsize heap = 0; heap < bounds->n_heaps; heap++) {
    guint64 filled = bounds->heaps[heap] / (bounds->heaps[heap] / LINE_BITS + 1);
    best = filled > most ? heap : best;
    most = MAX(filled, most);
  }
  return best;
}

/* Swaps the longest suitable axis from `from` on into `place`. There must be one. */
static void move_longest_axis(Box *box, guint from, guint place, gboolean must_suit_rows) {
  Axis *longest = NULL;
  for (Axis *axis = box->axes + from; axis < box->axes + box->n_axes; axis++)
    if ((!must_suit_rows || (axis->extent <= MAX_ROW_LINES && !axis->continues_lines)) &&
        (longest == NULL || axis->extent > longest->extent))
      longest = axis;
  g_assert(longest != NULL);
  Axis moved = *longest;
  *longest = box->axes[place];
  box->axes[place] = moved;
}

/* Fills in a box that is all zeros, up to `n_lines`. Returns FALSE if it is far too large. */
static gboolean lay_out(Box *box, const Sieve *sieve) {
  const Position *bounds = &sieve->bounds;
  if (bounds->n_heaps > MAX_HEAPS || position_count_objects(bounds) > G_MAXUINT32 ||
      !list_windows(box, sieve->rules, bounds->n_heaps))
    return FALSE;
  box->n_vectors = (box->n_windows + N_LANES - 1) / N_LANES;
  box->line_heap = choose_line_heap(bounds);
  box->width =
      sieve->has_values ? (guint)MIN(bounds->heaps[box->line_heap] + 1, LINE_BITS) : LINE_BITS;
  box->n_lines = 1;
  for (gsize heap = 0; heap < bounds->n_heaps; heap++) {
    gboolean is_line = heap == box->line_heap;
    Axis axis = {heap, is_line, .extent = bounds->heaps[heap] / (is_line ? LINE_BITS : 1) + 1};
    box->n_lines *= (double)axis.extent;
    if (axis.extent > 1)
      box->axes[box->n_axes++] = axis;
  }
  /* Two axes of one line each make sure that there is a first and a last. A long first axis makes
   * the slab small, and a long last one makes few rows. */
  box->axes[box->n_axes++] = (Axis){.extent = 1};
  box->axes[box->n_axes++] = (Axis){.extent = 1};
  move_longest_axis(box, 0, 0, FALSE);
  move_longest_axis(box, 1, box->n_axes - 1, TRUE);
  return TRUE;
}

static gsize words_per_line(const Box *box) {
  return (gsize)box->n_vectors * N_LANES;
}

static SieveSize measure(const Sieve *sieve) {
  Box box = {0};
  if (!lay_out(&box, sieve))
    return (SieveSize){INFINITY, INFINITY, INFINITY};
  double n_words =
      (box.n_lines / (double)box.axes[0].extent + box.n_axes + 1) * (double)words_per_line(&box) +
      (sieve->has_values ? box.n_lines : 0);
  return (SieveSize){box.n_lines * box.width, sizeof(Box) + box.n_lines + n_words * sizeof(guint32),
                     1 + box.n_lines * box.n_vectors / LINES_PER_NODE};
}

static guint32 *fill_mask(const Box *box, guint index, gsize heap) {
  guint32 *mask = box->masks + index * words_per_line(box);
  for (guint i = 0; i < box->n_windows; i++)
    mask[i] = (box->windows[i] >> heap & 1) != 0 ? G_MAXUINT32 : 0;
  return mask;
}

static gboolean start(Sieve *sieve) {
  Box *box = sieve->state = g_new0(Box, 1);
  lay_out(box, sieve);
  box->instructions = instructions_choose();
  box->masks = g_new0(guint32, (box->n_axes + 1) * words_per_line(box));
  fill_mask(box, box->n_axes, box->line_heap);
  guint64 n_lines = 1;
  for (guint i = box->n_axes; i-- > 0; n_lines *= box->axes[i].extent) {
    box->axes[i].stride = n_lines;
    box->axes[i].in_window = fill_mask(box, i, box->axes[i].heap);
  }
  box->reached = g_try_new(guint32, box->axes[0].stride * words_per_line(box));
  box->lost = g_try_malloc(n_lines);
  box->assigned = sieve->has_values ? g_try_new0(guint32, n_lines) : NULL;
  return box->reached != NULL && box->lost != NULL && (box->assigned != NULL || !sieve->has_values);
}

static void free_state(gpointer state) {
  Box *box = state;
  g_free(box->masks);
  g_free(box->reached);
  g_free(box->assigned);
  g_free(box->lost);
  g_free(box);
}

static guint64 number_of(const Sieve *sieve, const Position *position) {
  const Box *box = sieve->state;
  if (position->n_heaps != sieve->bounds.n_heaps)
    return NOT_INSIDE;
  for (gsize heap = 0; heap < position->n_heaps; heap++)
    if (position->heaps[heap] > sieve->bounds.heaps[heap])
      return NOT_INSIDE;
  guint64 line = 0;
  for (const Axis *axis = box->axes; axis < box->axes + box->n_axes; axis++) {
    guint64 size = axis->extent > 1 ? position->heaps[axis->heap] : 0;
    line += (axis->continues_lines ? size / LINE_BITS : size) * axis->stride;
  }
  return line * box->width + position->heaps[box->line_heap] % LINE_BITS;
}

static Outcome outcome(const Sieve *sieve, guint64 number) {
  const Box *box = sieve->state;
  if (number >= sieve->n_passed)
    return OUTCOME_UNKNOWN;
  return box->lost[number / LINE_BITS] == number % LINE_BITS ? OUTCOME_LOSS : OUTCOME_WIN;
}

/* ---- The inner loop ---- */

/* One row, and the rows that are one step lower along each axis but the last. */
typedef struct {
  Lanes *reached;
  guint8 *lost;
  const guint32 *barred; /* The positions of each line that cannot be lost. */
  guint64 n_lines;
  const Lanes *lower[MAX_HEAPS], *lower_mask[MAX_HEAPS];
  guint n_lower;
  const Lanes *continued; /* The row whose lines this one's continue, or NULL. */
  const Lanes *last_mask, *line_mask;
} Row;

static inline __attribute__((always_inline)) void sieve_row(const Row *row, guint n_vectors) {
  Lanes words[MAX_VECTORS];
  for (guint v = 0; v < n_vectors; v++)
    words[v] = (Lanes){0};
  /* Local copies let the compiler keep these in registers. */
  const guint n_lower = row->n_lower;
  const Lanes *continued = row->continued;
  for (guint64 line = 0, at = 0; line < row->n_lines; line++, at += n_vectors) {
    Lanes any = (Lanes){0} + row->barred[line];
    for (guint v = 0; v < n_vectors; v++) {
      Lanes word = {0};
      for (guint i = 0; i < n_lower; i++)
        word |= row->lower[i][at + v] & row->lower_mask[i][v];
      if (continued != NULL)
        word |= (Lanes)(continued[at + v] != 0) & row->line_mask[v];
      words[v] = word | (words[v] & row->last_mask[v]);
      any |= words[v];
    }
    any |= __builtin_shufflevector(any, any, 4, 5, 6, 7, 0, 1, 2, 3);
    any |= __builtin_shufflevector(any, any, 2, 3, 0, 1, 6, 7, 4, 5);
    any |= __builtin_shufflevector(any, any, 1, 0, 3, 2, 5, 4, 7, 6);
    Lanes lost = ~any & (any + 1);
    /* Within a window that holds the line's heap, all the later positions of the line reach it. */
    for (guint v = 0; v < n_vectors; v++)
      row->reached[at + v] = words[v] |= lost | (-lost & row->line_mask[v]);
    row->lost[line] = (guint8)__builtin_ctzll(lost[0] | (guint64)1 << LINE_BITS);
  }
}

static void sieve_row_portably(const Row *row, guint n_vectors) {
  if (n_vectors == 1)
    sieve_row(row, 1);
  else
    sieve_row(row, n_vectors);
}

#ifdef HAS_X86_LOOPS
__attribute__((TARGET_AVX2)) static void sieve_row_avx2(const Row *row, guint n_vectors) {
  if (n_vectors == 1)
    sieve_row(row, 1);
  else
    sieve_row(row, n_vectors);
}
#else
#define sieve_row_avx2 sieve_row_portably
#endif

/* ---- Row after row ---- */

static void find_row(const Sieve *sieve, guint64 line, Row *row) {
  static const guint32 misere_end[MAX_ROW_LINES + 1] = {1};
  const Box *box = sieve->state;
  const Axis *last = &box->axes[box->n_axes - 1];
  row->reached =
      (Lanes *)box->reached + (line - box->axes[0].at * box->axes[0].stride) * box->n_vectors;
  row->lost = box->lost + line;
  /* In misère play the empty position is won, although it reaches no lost one. */
  row->barred =
      sieve->has_values ? box->assigned + line : misere_end + (line > 0 || !sieve->rules->misere);
  row->n_lines = last->extent;
  row->last_mask = (const Lanes *)last->in_window;
  row->line_mask = (const Lanes *)box->masks + (gsize)box->n_axes * box->n_vectors;
  row->n_lower = 0;
  row->continued = NULL;
  for (const Axis *axis = box->axes; axis < last; axis++) {
    if (axis->at == 0)
      continue;
    /* The slab is overwritten in place, so the row of the slab before is still in this row's. */
    const Lanes *lower = row->reached - (axis > box->axes ? axis->stride * box->n_vectors : 0);
    if (axis->continues_lines) {
      row->continued = lower;
    } else {
      row->lower[row->n_lower] = lower;
      row->lower_mask[row->n_lower++] = (const Lanes *)axis->in_window;
    }
  }
}

static void record_row(Sieve *sieve, guint64 first, guint64 n_lines) {
  Box *box = sieve->state;
  for (guint64 line = first; line < first + n_lines; line++) {
    if (box->lost[line] < box->width) {
      box->assigned[line] |= (guint32)1 << box->lost[line];
      sieve_record(sieve, line * box->width + box->lost[line]);
    }
  }
}

/* Steps the axes on as an odometer does. After the last row they are all at 0 again. */
static void advance(Box *box) {
  for (guint i = box->n_axes - 1; i-- > 0 && ++box->axes[i].at == box->axes[i].extent;)
    box->axes[i].at = 0;
}

static gboolean run(Sieve *sieve, guint64 number) {
  Box *box = sieve->state;
  guint64 line = sieve->n_passed / box->width, n_lines = 0;
  while (sieve->n_passed <= number) {
    if (!effort_spend(sieve->effort, 1 + n_lines * box->n_vectors / LINES_PER_NODE))
      return FALSE;
    for (n_lines = 0; n_lines < LINES_PER_BATCH && sieve->n_passed <= number;) {
      Row row;
      find_row(sieve, line, &row);
      (box->instructions >= INSTRUCTIONS_AVX2 ? sieve_row_avx2
                                              : sieve_row_portably)(&row, box->n_vectors);
      if (sieve->has_values)
        record_row(sieve, line, row.n_lines);
      advance(box);
      line += row.n_lines;
      n_lines += row.n_lines;
      sieve->n_passed = line * box->width;
    }
  }
  effort_spend(sieve->effort, n_lines * box->n_vectors / LINES_PER_NODE);
  return TRUE;
}

const SieveShape sieve_box = {
    .measure = measure,
    .start = start,
    .free_state = free_state,
    .number = number_of,
    .run = run,
    .outcome = outcome,
};
