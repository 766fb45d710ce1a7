/* With several threads, each batch is one chunk of a team. A worker publishes its candidates before
 * it checks them, so the next can build on them meanwhile. Only the values up to the first that any
 * worker has left unproven are kept. A lone worker then takes the next batch, and deals with the
 * rare heap or other obstacle, if there is one. */
#include "solve/kernel/sparse-kernel.h"

#include "solve/kernel/rare-check.h"
#include "solve/kernel/team.h"

/* A thread is worth starting only if there are this many batches for it, each costs this much, and
 * there has been no rare heap for this long. */
#define BATCHES_PER_THREAD 8
#define MIN_SHARED_BATCH_NODES 600
#define MIN_HEAPS_SINCE_RARE 4096
/* Each worker has its own codes and planes. Only the first worker's codes count against the
 * limit. The other workers must never keep a table from growing, so they reserve nothing, but must
 * fit this many times in the free memory. */
#define FREE_MEMORY_FACTOR 2

typedef struct {
  SparseKernel *kernel;
  Effort *effort;
  Candidates *candidates;
  RareCheck *check;
  /* These are for a run of the team. */
  View view;              /* its count is the end of the candidates that this worker may read */
  guint64 first_unproven; /* among the heaps of its own batches */
  guint64 nodes;          /* the work on its latest batch */
} Worker;

struct SparseKernel {
  const HeapGame *game;
  const SparseSpace *space;
  Effort *effort;
  Team *team;
  gpointer workers[MAX_WORKERS]; /* each is a Worker, made when first needed */
  guint n_made, n_workers;       /* how many there are, and how many the team's run has */
  /* How the last run left things. What was derived from them holds only if the next starts so. */
  guint64 count;
  guint mask, uses_parity;
};

static void add_worker(SparseKernel *kernel) {
  Worker *worker = g_new0(Worker, 1);
  worker->kernel = kernel;
  worker->effort = team_effort(kernel->team, kernel->n_made);
  worker->candidates = candidates_new(kernel->game, kernel->space, worker->effort);
  worker->check = rare_check_new(kernel->game, kernel->space, worker->effort);
  kernel->workers[kernel->n_made++] = worker;
}

static void remove_worker(SparseKernel *kernel) {
  Worker *worker = kernel->workers[--kernel->n_made];
  candidates_free(worker->candidates);
  rare_check_free(worker->check);
  g_free(worker);
}

static void forget_from(SparseKernel *kernel, guint64 heap) {
  for (guint i = 0; i < kernel->n_made; i++) {
    Worker *worker = kernel->workers[i];
    candidates_forget_from(worker->candidates, heap);
    rare_check_forget_from(worker->check, heap);
  }
}

/* How many of the first `n_heaps` candidates come before one that is too large. */
static guint count_small_candidates(const View *view, guint n_heaps) {
  const guint16 *values = view_at(view, view->count);
  guint bits = 0, count = 0;
  for (guint i = 0; i < n_heaps; i++)
    bits |= values[i];
  if (bits < CANDIDATE_VALUE_BOUND)
    return n_heaps;
  while (values[count] < CANDIDATE_VALUE_BOUND)
    count++;
  return count;
}

/* Does as much as is left of one batch, on the caller's thread. */
static SparseResult run_alone(Worker *worker, View *view, guint64 end) {
  guint n_heaps = (guint)MIN(end - view->count, BATCH_SIZE - view->count % BATCH_SIZE);
  guint64 nodes = candidates_find(worker->candidates, view, n_heaps);
  if (nodes == 0)
    return effort_is_interrupted(worker->effort) ? SPARSE_DONE : SPARSE_UNFIT;
  guint n_small = count_small_candidates(view, n_heaps);
  CheckResult checked;
  gboolean is_checked = rare_check_run(worker->check, view, n_small, &checked);
  worker->nodes = nodes + checked.nodes;
  effort_spend(worker->effort, worker->nodes);
  view->count += checked.n_proven;
  if (checked.n_proven == n_heaps)
    return SPARSE_DONE;
  candidates_forget_from(worker->candidates, view->count);
  if (!is_checked)
    return SPARSE_DONE;
  if (checked.n_proven == n_small)
    return SPARSE_UNFIT;
  if (view_is_window(view))
    return SPARSE_UNDECIDED;
  *view_at(view, view->count++) = (guint16)checked.missing_value;
  return SPARSE_RARE_HEAP;
}

static gboolean prepare_batch(gpointer data, guint64 first) {
  Worker *worker = data;
  worker->nodes = candidates_prepare(worker->candidates, &worker->view, first);
  return worker->nodes > 0;
}

static gboolean find_batch(gpointer data, guint64 first) {
  Worker *worker = data;
  worker->view.count = first;
  guint64 nodes = candidates_find(worker->candidates, &worker->view, BATCH_SIZE);
  worker->nodes += nodes;
  return nodes > 0 && count_small_candidates(&worker->view, BATCH_SIZE) == BATCH_SIZE;
}

static gboolean check_batch(gpointer data, guint64 first) {
  Worker *worker = data;
  guint64 n_workers = worker->kernel->n_workers;
  CheckResult checked;
  rare_check_run(worker->check, &worker->view, BATCH_SIZE, &checked);
  gboolean is_proven = checked.n_proven == BATCH_SIZE;
  worker->first_unproven = first + (is_proven ? n_workers * BATCH_SIZE : checked.n_proven);
  worker->view.count = first + BATCH_SIZE;
  worker->nodes += checked.nodes;
  return effort_spend(worker->effort, worker->nodes * n_workers) && is_proven;
}

static const TeamSteps steps = {BATCH_SIZE, .works_ahead = FALSE, prepare_batch, find_batch,
                                check_batch};

/* Does whole batches, until `end` or until any worker stops. */
static void run_together(SparseKernel *kernel, View *view, guint64 end, guint n_workers) {
  end -= end % BATCH_SIZE;
  while (kernel->n_made < n_workers)
    add_worker(kernel);
  kernel->n_workers = n_workers;
  for (guint i = 0; i < n_workers; i++) {
    Worker *worker = kernel->workers[i];
    worker->view = *view;
    worker->first_unproven = view->count + (guint64)i * BATCH_SIZE;
  }
  team_run(kernel->team, &steps, kernel->workers, n_workers, view->count, end);
  view->count = end;
  for (guint i = 0; i < n_workers; i++) {
    const Worker *worker = kernel->workers[i];
    view->count = MIN(view->count, worker->first_unproven);
  }
  if (view->count < end)
    forget_from(kernel, view->count);
}

/* How many workers fit in memory, if each needs what the first holds now. */
static guint64 count_affordable_workers(const SparseKernel *kernel) {
  const Worker *first = kernel->workers[0];
  gsize bytes = candidates_memory(first->candidates) + rare_check_memory(first->check);
  gsize free_bytes = kernel->effort->memory.limit - kernel->effort->memory.used;
  return 1 + free_bytes / FREE_MEMORY_FACTOR / bytes;
}

static guint choose_worker_count(const SparseKernel *kernel, guint64 start, guint64 end) {
  const Worker *first = kernel->workers[0];
  guint64 last_rare = sparse_space_last_rare(kernel->space);
  if (kernel->effort->threads < 2 || start % BATCH_SIZE != 0 ||
      first->nodes < (guint64)MIN_SHARED_BATCH_NODES || start < last_rare + MIN_HEAPS_SINCE_RARE)
    return 1;
  guint64 useful = (end - start) / BATCH_SIZE / BATCHES_PER_THREAD;
  return team_choose_size(kernel->team, MIN(useful, count_affordable_workers(kernel)));
}

SparseResult sparse_kernel_run(SparseKernel *kernel, View *view, guint64 end) {
  const SparseSpace *space = kernel->space;
  if (view->count != kernel->count || space->mask != kernel->mask ||
      space->uses_parity != kernel->uses_parity)
    forget_from(kernel, 0);
  while (kernel->n_made > count_affordable_workers(kernel))
    remove_worker(kernel);
  SparseResult result = SPARSE_DONE;
  while (result == SPARSE_DONE && view->count < end) {
    guint n_workers = choose_worker_count(kernel, view->count, end);
    if (n_workers > 1)
      run_together(kernel, view, end, n_workers);
    if (view->count < end)
      result = run_alone(kernel->workers[0], view, end);
    if (kernel->effort->status != EFFORT_RUNNING)
      break;
  }
  kernel->count = view->count;
  kernel->mask = space->mask;
  kernel->uses_parity = space->uses_parity;
  return result;
}

SparseKernel *sparse_kernel_new(const HeapGame *game, const SparseSpace *space, Effort *effort) {
  SparseKernel *kernel = g_new0(SparseKernel, 1);
  kernel->game = game;
  kernel->space = space;
  kernel->effort = effort;
  kernel->team = team_new(effort);
  add_worker(kernel);
  return kernel;
}

void sparse_kernel_free(SparseKernel *kernel) {
  while (kernel->n_made > 0)
    remove_worker(kernel);
  team_free(kernel->team);
  g_free(kernel);
}
