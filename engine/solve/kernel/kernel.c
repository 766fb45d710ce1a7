/* With T threads, worker i computes chunks i, i + T, i + 2T, ... of a run. It prepares a chunk
 * without waiting for anyone, then waits for its turn, finishes the chunk and publishes it.
 *
 * Invariant: every heap below `n_published` has its final value in the table, and is in the list of
 * rare heaps if it is rare. Only the worker whose chunk starts at `n_published` writes to either.
 * near_bound() shows why preparing reads only published values. */
#include "solve/kernel/kernel.h"

#include "solve/kernel/mex.h"
#include "solve/kernel/sparse-kernel.h"

#define GROUPS_PER_CHUNK (CHUNK_SIZE / LANES)
#define MAX_THREADS 64
/* A worker may have prepared both the chunk that it will finish next and its following one. */
#define MAX_PREPARED_CHUNKS 2
/* A thread is worth starting only if the table and the run have this many heaps for each thread. */
#define TABLE_HEAPS_PER_THREAD 4096
#define RUN_HEAPS_PER_THREAD 256
#define SPINS_BEFORE_YIELDING 2000
/* Yielding can take a whole time slice, so it counts as a millisecond's marks. */
#define YIELD_COST ((guint64)NODES_PER_MS * MARKS_PER_NODE)
#define CACHE_LINE_SIZE 64
/* If worker 0 has spent more than half of a run yielding, and at least this long, the threads are
 * not getting a processor each. One thread then works alone for PAUSE_FACTOR times as long. */
#define MIN_YIELDING_TIME (10 * G_TIME_SPAN_MILLISECOND)
#define PAUSE_FACTOR 40
/* Each rare heap costs the sparse kernel part of a batch, so it is used only if the latest
 * RECENT_RARE_HEAPS of them are this far apart on average. */
#define MIN_RARE_HEAP_GAP 64
#define RECENT_RARE_HEAPS 8

/* What one thread works with. It is kept between runs, for the sake of its witnesses. */
typedef struct {
  Kernel *kernel;
  guint index;
  Group groups[MAX_PREPARED_CHUNKS][GROUPS_PER_CHUNK];
  guint64 last_prepared; /* the first heap of the last chunk that it prepared in this run, or 0 */
  MexFinder finder;
} Worker;

struct Kernel {
  Effort *effort;
  MexInput input;
  Worker *workers[MAX_THREADS]; /* made when first needed */
  SparseKernel *sparse;         /* likewise */
  gboolean sparse_is_unfit;

  /* The current run computes the heaps from `start` to `end - 1`. */
  guint64 start, end;
  guint n_threads;
  /* Only worker 0 uses these, which are on the clock of g_get_monotonic_time(). */
  gint64 start_time, yielding_time, alone_until;
  atomic_bool stop;     /* the run is ending early, so a turn that is awaited may never come */
  atomic_bool overflow; /* a value has reached VALUE_BOUND */
  /* `n_published` changes with every chunk, so it must not share a cache line with the above. */
  char padding[CACHE_LINE_SIZE];
  _Atomic guint64 n_published;
};

/* Returns a `near` with which mex_prepare() reads only published values.
 *
 * Let K be CHUNK_SIZE and T be `n_threads`. To prepare the chunk that starts at heap F, a worker
 * needs the values below F + K - near. It works at most one chunk of its own ahead, so it has
 * itself published the chunk at F - 2TK, and with it every value below F + K - 2TK. So near = 2TK
 * is enough. A lone worker never works ahead: it has every value below F, and near = K is enough.
 */
static guint near_bound(guint n_threads) {
  return n_threads > 1 ? MAX_PREPARED_CHUNKS * n_threads * CHUNK_SIZE : CHUNK_SIZE;
}

/* The distance in heaps from one of a worker's chunks to its next. */
static guint stride(const Kernel *kernel) {
  return kernel->n_threads * CHUNK_SIZE;
}

/* The groups for the chunk that starts at `first`. A worker's chunks use its two sets in turn. */
static Group *groups_of_chunk(Worker *worker, guint64 first) {
  return worker->groups[first / stride(worker->kernel) % MAX_PREPARED_CHUNKS];
}

/* Does nothing if the chunk is already prepared, or lies beyond the run. Returns FALSE if the run
 * stopped first. */
static gboolean prepare_chunk(Worker *worker, guint64 first) {
  if (first <= worker->last_prepared || first >= worker->kernel->end)
    return TRUE;
  Group *groups = groups_of_chunk(worker, first);
  for (guint i = 0; i < GROUPS_PER_CHUNK; i++)
    if (!mex_prepare(&worker->finder, &groups[i], first + i * LANES))
      return FALSE;
  worker->last_prepared = first;
  return TRUE;
}

/* Lets another thread run. Stops the run if that has become most of what worker 0 does. */
static void yield_processor(Worker *worker) {
  Kernel *kernel = worker->kernel;
  gint64 before = g_get_monotonic_time();
  g_thread_yield();
  if (worker->index != 0)
    return;
  gint64 now = g_get_monotonic_time();
  kernel->yielding_time += now - before;
  if (kernel->yielding_time > MAX(MIN_YIELDING_TIME, (now - kernel->start_time) / 2)) {
    kernel->alone_until = now + PAUSE_FACTOR * kernel->yielding_time;
    kernel->stop = TRUE;
  }
}

/* Waits until every heap below `first` is published. Returns FALSE if the run stops instead. It
 * spins, because a turn is much shorter than the time that it takes to wake a thread. */
static gboolean wait_for_turn(Worker *worker, guint64 first) {
  const Kernel *kernel = worker->kernel;
  for (guint spins = 0; kernel->n_published != first; spins++) {
    if (kernel->stop)
      return FALSE;
    if (spins > SPINS_BEFORE_YIELDING && mex_may_go_on(&worker->finder, YIELD_COST))
      yield_processor(worker);
  }
  return TRUE;
}

/* Computes and publishes the values of a prepared chunk. It must be this worker's turn. Returns
 * FALSE, having stopped the run, if a value is too large. */
static gboolean finish_chunk(Worker *worker, guint64 first) {
  Kernel *kernel = worker->kernel;
  MexInput *input = &kernel->input;
  Group *groups = groups_of_chunk(worker, first);
  for (guint i = 0; i < CHUNK_SIZE; i++) {
    guint value = mex_finish(&worker->finder, &groups[i / LANES], first + i, i % LANES);
    if (value >= VALUE_BOUND) {
      kernel->overflow = kernel->stop = TRUE;
      return FALSE;
    }
    /* Every option is below the span, so their mex is at most the span. */
    if (value == input->span)
      input->span = 2 * value;
    input->values[first + i] = (guint16)value;
    sparse_space_add_if_rare(&input->space, first + i, value);
  }
  /* This pairs with the load in wait_for_turn(): whoever sees the new count sees the values. */
  atomic_store_explicit(&kernel->n_published, first + CHUNK_SIZE, memory_order_release);
  return TRUE;
}

/* Returns FALSE if the run stopped before the chunk could be published. */
static gboolean compute_chunk(Worker *worker, guint64 first) {
  Kernel *kernel = worker->kernel;
  if (!prepare_chunk(worker, first))
    return FALSE;
  /* Chunks vary in cost, so a worker that is early prepares its next chunk instead of waiting. */
  if (kernel->n_published != first && !prepare_chunk(worker, first + stride(kernel)))
    return FALSE;
  if (!wait_for_turn(worker, first) || !finish_chunk(worker, first))
    return FALSE;
  mex_tune_witnesses(&worker->finder, CHUNK_SIZE);
  return TRUE;
}

/* Only one thread may spend an Effort. So worker 0, which runs on the caller's thread, pays for all
 * workers, supposing that each did as much as it did. Returns FALSE if the effort has run out. */
static gboolean charge_effort(Worker *worker) {
  Kernel *kernel = worker->kernel;
  guint64 nodes = worker->finder.cost * kernel->n_threads / MARKS_PER_NODE;
  worker->finder.cost = 0;
  return worker->index != 0 || effort_spend(kernel->effort, nodes);
}

static gpointer run_worker(gpointer data) {
  Worker *worker = data;
  Kernel *kernel = worker->kernel;
  guint64 first = kernel->start + (guint64)worker->index * CHUNK_SIZE;
  for (; first < kernel->end && compute_chunk(worker, first); first += stride(kernel)) {
    if (!charge_effort(worker)) {
      kernel->stop = TRUE;
      break;
    }
  }
  worker->finder.cost = 0;
  worker->last_prepared = 0;
  return NULL;
}

static Worker *worker_new(Kernel *kernel, guint index) {
  Worker *worker = g_new0(Worker, 1);
  worker->kernel = kernel;
  worker->index = index;
  mex_finder_init(&worker->finder, &kernel->input, index == 0 ? kernel->effort : NULL);
  for (guint chunk = 0; chunk < MAX_PREPARED_CHUNKS; chunk++)
    for (guint i = 0; i < GROUPS_PER_CHUNK; i++)
      worker->groups[chunk][i].marks = g_new(Marks, VALUE_BOUND + 1);
  return worker;
}

static void worker_free(Worker *worker) {
  for (guint chunk = 0; chunk < MAX_PREPARED_CHUNKS; chunk++)
    for (guint i = 0; i < GROUPS_PER_CHUNK; i++)
      g_free(worker->groups[chunk][i].marks);
  g_free(worker);
}

static Worker *get_worker(Kernel *kernel, guint index) {
  if (kernel->workers[index] == NULL)
    kernel->workers[index] = worker_new(kernel, index);
  return kernel->workers[index];
}

/* Runs worker 0 on this thread and each other worker on a new one, and waits for them all. If the
 * system refuses a thread, this run computes nothing, and later runs ask for fewer. */
static void run_workers(Kernel *kernel) {
  GThread *threads[MAX_THREADS];
  Worker *own_worker = get_worker(kernel, 0);
  guint n_started = 1;
  for (; n_started < kernel->n_threads; n_started++) {
    Worker *worker = get_worker(kernel, n_started);
    threads[n_started] = g_thread_try_new("values", run_worker, worker, NULL);
    if (threads[n_started] == NULL)
      break;
  }
  if (n_started == kernel->n_threads) {
    run_worker(own_worker);
  } else {
    kernel->stop = TRUE;
    kernel->effort->threads = n_started;
  }
  for (guint i = 1; i < n_started; i++)
    g_thread_join(threads[i]);
}

static guint choose_thread_count(const Kernel *kernel, guint64 start, guint64 end) {
  if (kernel->alone_until > 0 && g_get_monotonic_time() < kernel->alone_until)
    return 1;
  guint64 useful = MIN(start / TABLE_HEAPS_PER_THREAD, (end - start) / RUN_HEAPS_PER_THREAD);
  return (guint)CLAMP(useful, 1, MIN(kernel->effort->threads, MAX_THREADS));
}

static void drop_all_witnesses(Kernel *kernel) {
  for (guint i = 0; i < MAX_THREADS && kernel->workers[i] != NULL; i++)
    mex_drop_witnesses(&kernel->workers[i]->finder);
}

static gboolean suits_sparse_kernel(const Kernel *kernel, guint64 count) {
  const SparseSpace *space = &kernel->input.space;
  if (kernel->sparse_is_unfit || space->mask == 0 || space->span > CANDIDATE_VALUE_BOUND ||
      count < SPARSE_KERNEL_MIN_VALUES)
    return FALSE;
  return space->n_rare < RECENT_RARE_HEAPS ||
         count - space->rare[space->n_rare - RECENT_RARE_HEAPS].size >=
             (guint64)RECENT_RARE_HEAPS * MIN_RARE_HEAP_GAP;
}

static void run_sparse_kernel(Kernel *kernel, Sequence *values, guint64 end) {
  SparseSpace *space = &kernel->input.space;
  if (kernel->sparse == NULL)
    kernel->sparse = sparse_kernel_new(heap_game_of(kernel->input.rules), space, kernel->effort);
  View table = {values->at, values->at, .count = values->count, .max_part = G_MAXUINT64};
  SparseResult result;
  while ((result = sparse_kernel_run(kernel->sparse, &table, end)) == SPARSE_RARE_HEAP)
    sparse_space_add_if_rare(space, table.count - 1, values->at[table.count - 1]);
  if (result == SPARSE_UNFIT)
    kernel_save_memory(kernel);
  /* The next run may be one of the general kernel, which starts at a whole chunk. */
  space->n_classified = values->count = table.count - table.count % CHUNK_SIZE;
  while (space->n_rare > 0 && space->rare[space->n_rare - 1].size >= values->count)
    space->n_rare--;
}

void kernel_save_memory(Kernel *kernel) {
  g_clear_pointer(&kernel->sparse, sparse_kernel_free);
  kernel->sparse_is_unfit = TRUE;
}

void kernel_update_space(Kernel *kernel, const Sequence *values) {
  sparse_space_update(&kernel->input.space, values, 0, kernel->effort);
}

const SparseSpace *kernel_space(const Kernel *kernel) {
  return &kernel->input.space;
}

gboolean kernel_run(Kernel *kernel, Sequence *values, guint64 end) {
  MexInput *input = &kernel->input;
  if (!sparse_space_update(&input->space, values, end - values->count, kernel->effort))
    return TRUE;
  if (suits_sparse_kernel(kernel, values->count)) {
    run_sparse_kernel(kernel, values, end);
    return TRUE;
  }
  guint n_threads = choose_thread_count(kernel, values->count, end);
  /* With another number of threads, `near` changes and a witness may no longer be far. After
   * several threads were stopped, a witness may come from a heap beyond where this run starts. */
  if (n_threads != kernel->n_threads || (n_threads > 1 && kernel->stop))
    drop_all_witnesses(kernel);

  input->values = values->at;
  input->near = near_bound(n_threads);
  input->span = input->space.span;
  kernel->n_threads = n_threads;
  kernel->n_published = kernel->start = values->count;
  kernel->end = end;
  kernel->stop = FALSE;
  kernel->start_time = g_get_monotonic_time();
  kernel->yielding_time = 0;

  run_workers(kernel);
  input->space.n_classified = values->count = kernel->n_published;
  return !kernel->overflow;
}

Kernel *kernel_new(const Rules *rules, Effort *effort) {
  Kernel *kernel = g_new0(Kernel, 1);
  kernel->effort = effort;
  MexInput *input = &kernel->input;
  input->rules = rules;
  input->stop = &kernel->stop;
  input->scan = split_scan_choose();
  for (guint i = 0; i < heap_game_of(rules)->n_take_rules; i++)
    if (heap_game_of(rules)->take_rules[i].leaves & LEAVES_TWO)
      input->split_takes[input->n_split_takes++] = heap_game_of(rules)->take_rules[i].amount;
  sparse_space_init(&input->space, rules);
  return kernel;
}

void kernel_free(Kernel *kernel) {
  for (guint i = 0; i < MAX_THREADS && kernel->workers[i] != NULL; i++)
    worker_free(kernel->workers[i]);
  g_clear_pointer(&kernel->sparse, sparse_kernel_free);
  sparse_space_clear(&kernel->input.space, kernel->effort);
  g_free(kernel);
}
