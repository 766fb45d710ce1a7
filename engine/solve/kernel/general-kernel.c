/* Invariant: every published heap has its final value in the table, and is in the list of rare
 * heaps if it is rare. Only the worker whose turn it is writes to either. */
#include "solve/kernel/general-kernel.h"

#include "solve/kernel/kernel.h"
#include "solve/kernel/mex.h"

#define GROUPS_PER_CHUNK (CHUNK_SIZE / LANES)

/* What one thread works with. It is kept between runs, for the sake of its witnesses. */
typedef struct {
  GeneralKernel *kernel;
  Group groups[MAX_PREPARED_CHUNKS][GROUPS_PER_CHUNK];
  MexFinder finder;
} Worker;

struct GeneralKernel {
  Team *team;
  MexInput input;
  gpointer workers[MAX_WORKERS]; /* each is a Worker, made when first needed */
  guint n_workers;               /* in the current run */
  gboolean was_stopped;          /* the last run did not reach its end */
  gboolean overflow;             /* a value has reached VALUE_BOUND */
};

static Group *groups_of_chunk(Worker *worker, guint64 first) {
  return worker->groups[team_buffer_index(worker->kernel->n_workers, CHUNK_SIZE, first)];
}

static gboolean prepare_chunk(gpointer data, guint64 first) {
  Worker *worker = data;
  Group *groups = groups_of_chunk(worker, first);
  for (guint i = 0; i < GROUPS_PER_CHUNK; i++)
    if (!mex_prepare(&worker->finder, &groups[i], first + i * LANES))
      return FALSE;
  return TRUE;
}

static gboolean finish_chunk(gpointer data, guint64 first) {
  Worker *worker = data;
  MexInput *input = &worker->kernel->input;
  Group *groups = groups_of_chunk(worker, first);
  for (guint i = 0; i < CHUNK_SIZE; i++) {
    guint value = mex_finish(&worker->finder, &groups[i / LANES], first + i, i % LANES);
    if (value >= VALUE_BOUND) {
      worker->kernel->overflow = TRUE;
      return FALSE;
    }
    /* Every option is below the span, so their mex is at most the span. */
    if (value == input->span)
      input->span = 2 * value;
    input->values[first + i] = (guint16)value;
    sparse_space_add_if_rare(input->space, first + i, value);
  }
  return TRUE;
}

static gboolean tune_and_charge(gpointer data, G_GNUC_UNUSED guint64 first) {
  Worker *worker = data;
  mex_tune_witnesses(&worker->finder, CHUNK_SIZE);
  guint64 nodes = worker->finder.cost * worker->kernel->n_workers / MARKS_PER_NODE;
  worker->finder.cost = 0;
  return effort_spend(worker->finder.effort, nodes);
}

static const TeamSteps steps = {CHUNK_SIZE, .works_ahead = TRUE, prepare_chunk, finish_chunk,
                                tune_and_charge};

static Worker *worker_new(GeneralKernel *kernel, guint index) {
  Worker *worker = g_new0(Worker, 1);
  worker->kernel = kernel;
  mex_finder_init(&worker->finder, &kernel->input, team_effort(kernel->team, index));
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

gboolean general_kernel_run(GeneralKernel *kernel, Sequence *values, guint64 end, guint n_workers) {
  /* With another number of workers, `near` changes and a witness may no longer be far. After
   * several were stopped, a witness may come from a heap beyond where this run starts. */
  gboolean drops_witnesses =
      n_workers != kernel->n_workers || (n_workers > 1 && kernel->was_stopped);
  for (guint i = 0; i < n_workers; i++) {
    if (kernel->workers[i] == NULL)
      kernel->workers[i] = worker_new(kernel, i);
    Worker *worker = kernel->workers[i];
    worker->finder.cost = 0;
    if (drops_witnesses)
      mex_drop_witnesses(&worker->finder);
  }
  MexInput *input = &kernel->input;
  input->values = values->at;
  input->near = team_near_bound(n_workers, CHUNK_SIZE);
  input->span = input->space->span;
  kernel->n_workers = n_workers;

  values->count = team_run(kernel->team, &steps, kernel->workers, n_workers, values->count, end);
  input->space->n_classified = values->count;
  kernel->was_stopped = values->count < end;
  return !kernel->overflow;
}

GeneralKernel *general_kernel_new(const HeapGame *game, SparseSpace *space, Team *team) {
  GeneralKernel *kernel = g_new0(GeneralKernel, 1);
  kernel->team = team;
  kernel->input.takes = takes_of_game(game);
  kernel->input.space = space;
  kernel->input.scan = split_scan_choose();
  return kernel;
}

void general_kernel_free(GeneralKernel *kernel) {
  for (guint i = 0; i < MAX_WORKERS && kernel->workers[i] != NULL; i++)
    worker_free(kernel->workers[i]);
  g_free(kernel);
}
