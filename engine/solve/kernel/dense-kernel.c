/* Let t be the least take that may split. We call n - t the own rest of heap n, and mark its splits
 * when we come to n. A larger take leaves the own rest of a slightly smaller heap, whose splits are
 * marked already. So the sets for the latest own rests are kept in a ring buffer.
 *
 * A split is near if its smaller part is below `near`, and far otherwise. Preparing marks the far
 * splits, which need no value that is not published. Finishing marks the near ones. */
#include "solve/kernel/dense-kernel.h"

#include "solve/kernel/kernel.h"
#include "solve/kernel/marks.h"
#include "solve/kernel/split-filter.h"
#include "solve/kernel/takes.h"
#include "solve/kernel/view.h"

/* The splits are filtered in stages that grow by STAGE_GROWTH, since each stage leaves fewer values
 * for the next to find. */
#define FIRST_STAGE 512
#define STAGE_GROWTH 2
/* The spare bytes end the search for a mex, and keep the sets in different cache sets. */
#define SET_BYTES (VALUE_BOUND + 64)
#define ALL_REACHED 0x0101010101010101U

/* A set of values is SET_BYTES bytes, each 1 if its value is reached and otherwise 0. The span only
 * grows, so the bytes from the span on are 0 in every set. */

typedef struct {
  DenseKernel *kernel;
  Effort *effort;
  guint8 *sets[MAX_PREPARED_CHUNKS][CHUNK_SIZE]; /* for the own rests of its prepared chunks */
  guint8 *whole_options; /* for the moves that do not split; empty between heaps */
  guint16 options[MAX_FILTERED_SPLITS + FILTER_SPARE];
} Worker;

struct DenseKernel {
  Team *team;
  Takes takes;
  SplitFilter filter;
  gpointer workers[MAX_WORKERS]; /* each is a Worker, made when first needed */

  /* ring[heap % ring_size] is the set of a heap's own rest, for the latest heaps below `split_end`.
   */
  guint8 *ring[MAX_SPLITTING_GAME_TAKE + 1];
  guint ring_size;
  guint64 split_end;

  /* The current run. The heaps below `n_known` have their values, and only fill the ring. */
  guint16 *values;
  guint64 n_known;
  guint n_workers, near;

  /* Every value in the table is below `bound`, a multiple of FILTER_BOUND_STEP. Most splits with
   * larger values are never marked, so the run stops if a mex seems to be one. */
  guint bound;
  guint span; /* a power of two that is at least `bound`, and so above the XORs of values */
  guint mex_beyond_bound; /* the latest such mex, or 0; the true one is no smaller */
};

/* Each value that the filter lets through is marked, which is about twice `largest` in all. */
guint64 dense_kernel_cost(const DenseKernel *kernel, guint64 count, guint largest) {
  return count / 2 / split_filter_speed(kernel->filter, largest) +
         MIN(count / 2, 2 * (guint64)largest);
}

/* Two values are loaded at a time, because the loop is limited by memory accesses. */
static void mark_options(guint8 *restrict set, const guint16 *restrict options, gsize count) {
#pragma GCC unroll 4
  for (gsize i = 0; i + 1 < count; i += 2) {
    guint32 pair;
    memcpy(&pair, options + i, sizeof pair);
    set[pair & G_MAXUINT16] = set[pair >> 16] = 1;
  }
  if (count > 0)
    set[options[count - 1]] = 1;
}

/* Makes `set` the values of the far splits of `rest`. Returns FALSE if the clock ends the work. */
static gboolean mark_far_splits(Worker *worker, guint8 *set, gsize rest) {
  const DenseKernel *kernel = worker->kernel;
  memset(set, 0, kernel->span);
  gsize end = takes_last_part(&kernel->takes, rest) + 1, stage = FIRST_STAGE;
  for (Splits splits = {kernel->values, rest, kernel->near, 0}; splits.first < end;
       splits.first += splits.count) {
    splits.count = MIN(stage, end - splits.first);
    gsize n_options = kernel->filter(&splits, set, kernel->bound, worker->options);
    mark_options(set, worker->options, n_options);
    stage = MIN(STAGE_GROWTH * stage, MAX_FILTERED_SPLITS);
    if (!effort_watch_clock(worker->effort, splits.count / MARKS_PER_NODE))
      return FALSE;
  }
  return TRUE;
}

static guint8 **sets_of_chunk(Worker *worker, guint64 first) {
  return worker->sets[team_buffer_index(worker->kernel->n_workers, CHUNK_SIZE, first)];
}

static gboolean prepare_chunk(gpointer data, guint64 first) {
  Worker *worker = data;
  guint8 **sets = sets_of_chunk(worker, first);
  for (guint i = 0; i < CHUNK_SIZE; i++)
    if (!mark_far_splits(worker, sets[i], first + i - worker->kernel->takes.split[0]))
      return FALSE;
  return TRUE;
}

/* Adds the near splits to the set of the heap's own rest, and puts it into the ring in exchange for
 * the oldest there. */
static void complete_set(DenseKernel *kernel, guint8 **set, guint64 heap) {
  guint8 *reached = *set;
  const guint16 *values = kernel->values, *rest = values + heap - kernel->takes.split[0];
  for (gsize part = 1, near = kernel->near; part < near; part++)
    reached[values[part] ^ *(rest - part)] = 1;
  *set = kernel->ring[heap % kernel->ring_size];
  kernel->ring[heap % kernel->ring_size] = reached;
}

/* The least value that is in none of the sets. It tests 8 values at a time. */
static guint mex_of_sets(const guint8 *const *sets, guint n_sets) {
  for (guint value = 0;; value += 8) {
    guint64 reached = 0;
    for (guint i = 0; i < n_sets; i++) {
      guint64 word;
      memcpy(&word, sets[i] + value, sizeof word);
      reached |= word;
    }
    if (reached != ALL_REACHED)
      return value + (guint)__builtin_ctzll(GUINT64_FROM_LE(reached ^ ALL_REACHED)) / 8;
  }
}

/* The heap is too large for any move to take all of it. */
static guint find_value(Worker *worker, guint64 heap) {
  const DenseKernel *kernel = worker->kernel;
  const Takes *takes = &kernel->takes;
  const guint8 *sets[MAX_TAKE_RULES + 1];
  for (guint i = 0; i < takes->n_split; i++)
    sets[i] = kernel->ring[(heap + takes->split[0] - takes->split[i]) % kernel->ring_size];
  sets[takes->n_split] = worker->whole_options;
  for (guint i = 0; i < takes->n_whole; i++)
    worker->whole_options[kernel->values[heap - takes->whole[i]]] = 1;
  guint value = mex_of_sets(sets, takes->n_split + 1);
  for (guint i = 0; i < takes->n_whole; i++)
    worker->whole_options[kernel->values[heap - takes->whole[i]]] = 0;
  return value;
}

static gboolean finish_chunk(gpointer data, guint64 first) {
  Worker *worker = data;
  DenseKernel *kernel = worker->kernel;
  guint8 **sets = sets_of_chunk(worker, first);
  for (guint64 heap = first; heap < first + CHUNK_SIZE; heap++) {
    complete_set(kernel, &sets[heap - first], heap);
    if (heap < kernel->n_known)
      continue;
    guint value = find_value(worker, heap);
    if (value >= kernel->bound) {
      kernel->mex_beyond_bound = value;
      return FALSE;
    }
    kernel->values[heap] = (guint16)value;
  }
  return TRUE;
}

static gboolean charge_effort(gpointer data, guint64 first) {
  const Worker *worker = data;
  const DenseKernel *kernel = worker->kernel;
  guint64 marks = CHUNK_SIZE * dense_kernel_cost(kernel, first, kernel->bound);
  return effort_spend(worker->effort, marks * kernel->n_workers / MARKS_PER_NODE);
}

static const TeamSteps steps = {CHUNK_SIZE, .works_ahead = TRUE, prepare_chunk, finish_chunk,
                                charge_effort};

static Worker *worker_new(DenseKernel *kernel, guint index) {
  Worker *worker = g_new(Worker, 1);
  worker->kernel = kernel;
  worker->effort = team_effort(kernel->team, index);
  worker->whole_options = g_malloc0(SET_BYTES);
  for (guint chunk = 0; chunk < MAX_PREPARED_CHUNKS; chunk++)
    for (guint i = 0; i < CHUNK_SIZE; i++)
      worker->sets[chunk][i] = g_malloc0(SET_BYTES);
  return worker;
}

static void worker_free(Worker *worker) {
  for (guint chunk = 0; chunk < MAX_PREPARED_CHUNKS; chunk++)
    for (guint i = 0; i < CHUNK_SIZE; i++)
      g_free(worker->sets[chunk][i]);
  g_free(worker->whole_options);
  g_free(worker);
}

/* Makes the bound larger than `value`. The sets in the ring are then incomplete. */
static void raise_bound(DenseKernel *kernel, guint value) {
  if (value < kernel->bound)
    return;
  kernel->bound = (value / FILTER_BOUND_STEP + 1) * FILTER_BOUND_STEP;
  kernel->span = 1U << g_bit_storage(kernel->bound - 1);
  kernel->split_end = 0;
}

gboolean dense_kernel_run(DenseKernel *kernel, Sequence *values, guint largest, guint64 end,
                          guint n_workers) {
  for (guint i = 0; i < n_workers; i++)
    if (kernel->workers[i] == NULL)
      kernel->workers[i] = worker_new(kernel, i);
  for (guint i = 0; i < kernel->ring_size; i++)
    if (kernel->ring[i] == NULL)
      kernel->ring[i] = g_malloc0(SET_BYTES);
  kernel->values = values->at;
  kernel->n_known = values->count;
  kernel->n_workers = n_workers;
  kernel->near = team_near_bound(n_workers, CHUNK_SIZE);
  if (kernel->mex_beyond_bound >= VALUE_BOUND)
    return FALSE;
  raise_bound(kernel, MAX(largest, kernel->mex_beyond_bound));

  /* If the table has grown in another way, the run starts early enough to fill the ring. */
  guint64 start = (values->count - (kernel->ring_size - 1)) / CHUNK_SIZE * CHUNK_SIZE;
  if (start < kernel->split_end && kernel->split_end <= values->count)
    start = kernel->split_end;
  kernel->split_end = team_run(kernel->team, &steps, kernel->workers, n_workers, start, end);
  values->count = MAX(values->count, kernel->split_end);
  return kernel->mex_beyond_bound < VALUE_BOUND;
}

DenseKernel *dense_kernel_new(const HeapGame *game, Team *team) {
  DenseKernel *kernel = g_new0(DenseKernel, 1);
  kernel->team = team;
  kernel->takes = takes_of_game(game);
  kernel->filter = split_filter_choose();
  kernel->ring_size = kernel->takes.split[kernel->takes.n_split - 1] - kernel->takes.split[0] + 1;
  return kernel;
}

void dense_kernel_free(DenseKernel *kernel) {
  for (guint i = 0; i < MAX_WORKERS && kernel->workers[i] != NULL; i++)
    worker_free(kernel->workers[i]);
  for (guint i = 0; i < kernel->ring_size; i++)
    g_free(kernel->ring[i]);
  g_free(kernel);
}
