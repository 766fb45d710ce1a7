/* The front is the cursor that computes new values. It leaves snapshots behind, and compares its
 * latest values with all of them at every heap, by a rolling hash. The first match is a period.
 * Other cursors start from the snapshots, to compute forgotten values again. */
#include "solve/values/window.h"

#include "solve/values/cursor.h"

#define MIN_SNAPSHOTS 4
#define HASH_FACTOR 0x9E3779B97F4A7C15U
#define FILTER_BITS 13
#define NO_PREPERIOD G_MAXUINT64
/* The front and two readers. */
#define N_CURSORS 3
/* This much of the cursors is working buffers, so that a window fits even in the smallest Hash. */
#define UNCOUNTED_CURSOR_BYTES (2 << 20)

struct Window {
  const Rules *rules;
  const Sequence *table;
  Effort *effort;
  SparseSpace space;
  gboolean seeks_period;
  SparseResult obstacle; /* why it is stuck, or SPARSE_DONE if it is not */

  WindowState state;  /* without the front */
  Sequence snapshots; /* owns `state.values` */
  Cursor front;
  guint64 count; /* the front has been compared with the snapshots up to here */
  /* One reads forgotten values, and both are used to find the preperiod. */
  Cursor readers[N_CURSORS - 1];
  gsize reserved_bytes; /* for the cursors */

  guint64 hash;          /* of the `width` values below `count` */
  guint64 oldest_factor; /* HASH_FACTOR to the power of `width` */
  guint64 hashes[MAX_SNAPSHOTS];
  guint8 filter[1 << FILTER_BITS]; /* set for the top bits of each of `hashes` */
};

static guint16 *snapshot_values(const WindowState *state, guint index) {
  return state->values + index * state->width;
}

static const guint16 *front_values(const Window *window) {
  return view_at(&window->front.view, window->count - window->state.width);
}

static guint64 hash_values(const guint16 *values, guint64 count) {
  guint64 hash = 0;
  for (guint64 i = 0; i < count; i++)
    hash = (hash + values[i]) * HASH_FACTOR;
  return hash;
}

/* Drops the snapshot whose neighbors are closest, which keeps the others about evenly spaced. */
static void drop_snapshot(Window *window) {
  WindowState *state = &window->state;
  guint64 *ends = state->ends;
  guint best = 1;
  for (guint i = 2; i + 1 < state->n_snapshots; i++)
    if (ends[i + 1] - ends[i - 1] < ends[best + 1] - ends[best - 1])
      best = i;
  gsize n_later = --state->n_snapshots - best;
  memmove(ends + best, ends + best + 1, n_later * sizeof *ends);
  memmove(window->hashes + best, window->hashes + best + 1, n_later * sizeof *window->hashes);
  memmove(snapshot_values(state, best), snapshot_values(state, best + 1),
          n_later * state->width * sizeof *state->values);
}

static void add_snapshot(Window *window, guint64 end, const guint16 *values) {
  WindowState *state = &window->state;
  if (state->n_snapshots == window->snapshots.capacity / state->width)
    drop_snapshot(window);
  guint index = state->n_snapshots++;
  state->ends[index] = end;
  memcpy(snapshot_values(state, index), values, state->width * sizeof *values);
  window->hashes[index] = hash_values(values, state->width);
  memset(window->filter, 0, sizeof window->filter);
  for (guint i = 0; i < state->n_snapshots; i++)
    window->filter[window->hashes[i] >> (64 - FILTER_BITS)] = 1;
}

/* Sets the period if the values below `count` equal a snapshot. The hash only saves comparisons. */
static gboolean match_snapshots(Window *window) {
  WindowState *state = &window->state;
  for (guint i = 0; i < state->n_snapshots && state->period == 0; i++)
    if (window->hashes[i] == window->hash && memcmp(snapshot_values(state, i), front_values(window),
                                                    state->width * sizeof *state->values) == 0)
      state->period = window->count - state->ends[i];
  return state->period > 0;
}

/* Advances `count` to the front, or to the first match. */
static void search_new_values(Window *window) {
  const View *view = &window->front.view;
  const guint16 *oldest = front_values(window), *newest = oldest + window->state.width;
  guint64 hash = window->hash, n_new = view->count - window->count, start = window->count;
  for (guint64 i = 0; i < n_new; i++) {
    hash = (hash + (newest[i] - oldest[i] * window->oldest_factor)) * HASH_FACTOR;
    if (window->filter[hash >> (64 - FILTER_BITS)]) {
      window->hash = hash;
      window->count = start + i + 1;
      if (match_snapshots(window))
        return;
    }
  }
  window->hash = hash;
  window->count = view->count;
}

/* Moves the front until it has passed `heap` or found a period. Returns FALSE if it cannot. */
static gboolean advance_front(Window *window, guint64 heap) {
  WindowState *state = &window->state;
  while (window->count <= heap && state->period == 0) {
    if (window_is_stuck(window) || !effort_spend(window->effort, 1))
      return FALSE;
    SparseResult result = cursor_step(&window->front, heap);
    if (window->seeks_period)
      search_new_values(window);
    else
      window->count = window->front.view.count;
    window->obstacle = state->period == 0 ? result : SPARSE_DONE;
    window->effort->progress.reached = window->count - 1;
    guint64 gap = window->count - state->ends[state->n_snapshots - 1];
    if (state->period == 0 && gap >= MAX(state->width, window->count / MAX_SNAPSHOTS))
      add_snapshot(window, window->count, front_values(window));
  }
  return TRUE;
}

/* Points at the value of `heap`, which must be below `count`, and lowers `*n_values` to the number
 * that can be read from there on. Returns NULL if the effort runs out or memory is refused. */
static const guint16 *read_again(Window *window, Cursor *reader, guint64 heap, guint64 *n_values) {
  const WindowState *state = &window->state;
  if (heap < state->ends[0]) {
    *n_values = MIN(*n_values, state->ends[0] - heap);
    return window->table->at + heap;
  }
  if (reader->kernel == NULL && !cursor_init(reader, heap_game_of(window->rules), window->table,
                                             &window->space, state->width, window->effort))
    return NULL;
  guint index = state->n_snapshots - 1;
  while (state->ends[index] - state->width > heap)
    index--;
  /* A reader that is nearly there goes on, so that it keeps the values just before. */
  if (heap < reader->view.base || reader->view.count == 0 ||
      reader->view.count + state->width + CURSOR_STEP < state->ends[index])
    cursor_start_at(reader, state->ends[index], snapshot_values(state, index));
  guint64 last = MIN(heap + MIN(MAX(*n_values, BATCH_SIZE), CURSOR_STEP), window->count) - 1;
  while (!cursor_holds(reader, heap))
    if (!effort_spend(window->effort, 1) || cursor_step(reader, last) != SPARSE_DONE)
      return NULL;
  *n_values = MIN(*n_values, reader->view.count - heap);
  return view_at(&reader->view, heap);
}

/* The snapshot that matched is the first from which the values repeat, or else an earlier one would
 * have matched sooner. So the last exception is not before the snapshot that precedes it. */
static gboolean find_preperiod(Window *window) {
  WindowState *state = &window->state;
  guint64 end = window->count - state->period - state->width, heap = 0, preperiod = 0;
  for (guint i = 0; i < state->n_snapshots && state->ends[i] - state->width < end; i++)
    heap = state->ends[i] - state->width;
  while (heap < end) {
    guint64 count = MIN(end - heap, CURSOR_STEP);
    const guint16 *early = read_again(window, &window->readers[0], heap, &count);
    const guint16 *late = read_again(window, &window->readers[1], heap + state->period, &count);
    if (early == NULL || late == NULL)
      return FALSE;
    for (guint64 i = 0; i < count; i++)
      preperiod = early[i] != late[i] ? heap + i + 1 : preperiod;
    heap += count;
  }
  state->preperiod = preperiod;
  return TRUE;
}

gboolean window_find_period(Window *window, guint64 heap) {
  const WindowState *state = &window->state;
  return advance_front(window, heap) && state->period > 0 &&
         (state->preperiod != NO_PREPERIOD || find_preperiod(window));
}

gboolean window_get(Window *window, guint64 heap, guint *value) {
  const WindowState *state = &window->state;
  if (heap >= window->count)
    advance_front(window, heap | (BATCH_SIZE - 1));
  if (heap >= window->count) {
    if (state->period == 0)
      return FALSE;
    guint64 first = window->count - state->period;
    heap = first + (heap - first) % state->period;
  }
  guint64 one = 1;
  const guint16 *found = cursor_holds(&window->front, heap)
                             ? view_at(&window->front.view, heap)
                             : read_again(window, &window->readers[0], heap, &one);
  if (found != NULL)
    *value = *found;
  return found != NULL;
}

guint64 window_min_width(const SparseSpace *space) {
  guint64 largest = sparse_space_last_rare(space);
  return MAX(largest + 2 * (guint64)MAX_SPLITTING_GAME_TAKE, MIN_WINDOW_WIDTH);
}

static gboolean is_well_formed(const WindowState *state, const Sequence *table) {
  if (state->n_snapshots < 2 || state->n_snapshots > MAX_SNAPSHOTS + 1 || state->mask == 0 ||
      state->mask >= CANDIDATE_VALUE_BOUND || state->uses_parity > 1 ||
      state->ends[0] > table->count || state->ends[0] < SPARSE_KERNEL_MIN_VALUES ||
      state->width < MIN_WINDOW_WIDTH || state->width > state->ends[0] / 2)
    return FALSE;
  guint front = state->n_snapshots - 1;
  for (guint i = 1; i <= front; i++)
    if (state->ends[i] < state->ends[i - 1] + (i < front) || state->ends[i] > G_MAXINT64 / 2)
      return FALSE;
  for (guint64 i = 0; i < state->n_snapshots * state->width; i++)
    if (state->values[i] >= CANDIDATE_VALUE_BOUND)
      return FALSE;
  return state->period <= state->ends[front] - state->ends[0] &&
         memcmp(state->values, table->at + state->ends[0] - state->width,
                state->width * sizeof *state->values) == 0;
}

static gsize counted_cursor_bytes(guint64 width) {
  return MAX(N_CURSORS * cursor_bytes(width), UNCOUNTED_CURSOR_BYTES) - UNCOUNTED_CURSOR_BYTES;
}

gsize window_min_bytes(guint64 width) {
  /* Few enough heaps are rare for their list to take less than a snapshot. */
  return counted_cursor_bytes(width) + (MIN_SNAPSHOTS + 1) * width * sizeof(guint16);
}

/* Reserves all that the window will ever need, so that it cannot run out of memory halfway. The
 * snapshots take a quarter of what is left. Fewer of them only make a period take longer to find.
 */
static gboolean reserve_memory(Window *window, guint64 width) {
  Effort *effort = window->effort;
  if (!memory_reserve(&effort->memory, counted_cursor_bytes(width)))
    return FALSE;
  window->reserved_bytes = counted_cursor_bytes(width);
  guint64 affordable = (effort->memory.limit - effort->memory.used) / 4 / (width * sizeof(guint16));
  guint64 count = CLAMP(affordable, MIN_SNAPSHOTS, MAX_SNAPSHOTS);
  return sequence_reserve(&window->snapshots, count * width, effort);
}

Window *window_restore(const Rules *rules, const Sequence *table, const WindowState *state,
                       gboolean seeks_period, Effort *effort) {
  if (!is_well_formed(state, table))
    return NULL;
  Window *window = g_new(Window, 1);
  *window = (Window){rules, table, effort, .seeks_period = seeks_period, .state = *state};
  guint64 width = state->width;
  sparse_space_init(&window->space, rules);
  if (!sparse_space_fix_mask(&window->space, state->mask, state->uses_parity, table->at, width,
                             effort) ||
      window_min_width(&window->space) > width ||
      !cursor_init(&window->front, heap_game_of(rules), table, &window->space, width, effort) ||
      !reserve_memory(window, width)) {
    window_free(window);
    return NULL;
  }
  window->state.values = window->snapshots.at;
  window->state.n_snapshots = 0;
  guint front = state->n_snapshots - 1;
  for (guint i = 0; i < front; i++)
    add_snapshot(window, state->ends[i], snapshot_values(state, i));
  window->count = state->ends[front];
  cursor_start_at(&window->front, window->count, snapshot_values(state, front));
  window->hash = hash_values(front_values(window), width);
  window->oldest_factor = 1;
  for (guint64 i = 0; i < width; i++)
    window->oldest_factor *= HASH_FACTOR;
  return window;
}

Window *window_new(const Rules *rules, const Sequence *table, const SparseSpace *space,
                   guint64 width, gboolean seeks_period, Effort *effort) {
  g_autofree guint16 *values = g_new(guint16, 2 * width);
  WindowState state = {space->mask,
                       space->uses_parity,
                       width,
                       .n_snapshots = 2,
                       .values = values,
                       .ends = {table->count, table->count},
                       .preperiod = NO_PREPERIOD};
  for (guint i = 0; i < state.n_snapshots; i++)
    memcpy(snapshot_values(&state, i), table->at + table->count - width, width * sizeof *values);
  return window_restore(rules, table, &state, seeks_period, effort);
}

void window_free(Window *window) {
  cursor_clear(&window->front);
  for (gsize i = 0; i < G_N_ELEMENTS(window->readers); i++)
    cursor_clear(&window->readers[i]);
  memory_release(&window->effort->memory, window->reserved_bytes);
  sequence_clear(&window->snapshots, window->effort);
  sparse_space_clear(&window->space, window->effort);
  g_free(window);
}

void window_save(const Window *window, WindowState *state) {
  *state = window->state;
  guint front = state->n_snapshots++;
  gsize bytes = state->width * sizeof *state->values;
  state->ends[front] = window->count;
  state->values = g_malloc_n(state->n_snapshots, bytes);
  memcpy(state->values, window->state.values, front * bytes);
  memcpy(snapshot_values(state, front), front_values(window), bytes);
}

const WindowState *window_peek(const Window *window) {
  return &window->state;
}

guint64 window_count(const Window *window) {
  return window->count;
}

gboolean window_is_stuck(const Window *window) {
  return window->obstacle != SPARSE_DONE;
}

gboolean window_may_be_at_rare_heap(const Window *window) {
  return window->obstacle == SPARSE_UNDECIDED;
}
