#include "solve/values/kernel.h"

#include "solve/values/sparse-space.h"
#include "solve/values/split-scan.h"

/* Neighbouring heaps are marked together, each in one byte of a word. A thread takes a chunk. */
#define LANES 8
#define GROUPS (KERNEL_STEP / LANES)
#define MOST_THREADS 64
#define LEAST_SAMPLES 8
#define MOST_SAMPLES 16384
/* Costs, in marks: */
#define MARKS_PER_NODE 128
#define SCAN_START_COST 40
#define SPLITS_PER_MARK 12

typedef union {
  guint8 lane[LANES];
  guint64 all;
} Marks;

/* Eight neighbouring heaps on their way to their values. */
typedef struct {
  Marks *marks;      /* by value: some move is known to reach it */
  guint span;        /* marks up to here are in use */
  guint next[LANES]; /* the least value that no far split reaches */
} Group;

typedef struct {
  Kernel *kernel;
  guint index;
  Group groups[2 * GROUPS]; /* for this chunk, and for the next */
  guint64 prepared;         /* the first heap of the latest chunk that is */
  /* Parts of splits that lately gave a value that was hard to find, and so may well again. */
  Probe samples[MOST_SAMPLES];
  guint n_samples, most_samples, oldest_sample;
  guint64 cost, scan_cost, n_heaps; /* the last two since the samples were sized */
} Worker;

struct Kernel {
  const Rules *rules;
  Effort *effort;
  SplitScan scan;
  guint splits[MAX_TAKE_RULES], n_splits; /* the takes that may split */
  SparseSpace space;
  Worker *workers[MOST_THREADS];

  /* Of one run: */
  guint16 *values;
  guint64 start, end;
  guint n_threads;
  guint near; /* a split with a smaller part than this needs values that may not be there yet */
  atomic_bool halt, overflow;
  atomic_uint span;
  char padding[64]; /* keeps the busy counter off the others' cache line */
  _Atomic guint64 count;
};

/* Four values come in one load, which leaves the memory unit to the marks. */
static inline void mark_lanes(Marks *marks, const guint16 *others, guint value) {
  guint64 fours[LANES / 4];
  memcpy(fours, others, sizeof fours);
  for (int i = 0; i < LANES / 4; i++) {
    guint64 four = fours[i] ^ value * 0x0001000100010001U;
    for (int j = 0; j < 4; j++)
      marks[(guint16)(four >> 16 * j)].lane[4 * i + (G_BYTE_ORDER == G_LITTLE_ENDIAN ? j : 3 - j)] =
          1;
  }
}

/* Marks the split of `whole`, and of its next neighbours, at each probe. */
static void mark_probes(Marks *restrict marks, const guint16 *restrict values, gsize whole,
                        const Probe *restrict probes, gsize count) {
  for (gsize i = 0; i < count; i++)
    mark_lanes(marks, values + whole - probes[i].heap, probes[i].value);
}

/* The first rare heap from `heap` on. */
static gsize find_rare(const SparseSpace *space, gsize count, guint64 heap) {
  gsize low = 0;
  while (low < count) {
    gsize middle = (low + count) / 2;
    if (space->rare[middle].heap < heap)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

static gsize mark_rare(const Kernel *kernel, Marks *marks, gsize whole) {
  const SparseSpace *space = &kernel->space;
  if (space->n_rare == 0)
    return 0;
  gsize end = find_rare(space, space->n_rare, whole - kernel->near + 1);
  gsize at = find_rare(space, end, kernel->near);
  if (kernel->rules->unequal) {
    /* Around the middle, one lane would be split in equal halves. */
    gsize middle = find_rare(space, end, whole / 2);
    mark_probes(marks, kernel->values, whole, space->rare + at, middle - at);
    for (at = middle; at < end && space->rare[at].heap <= (whole + LANES) / 2; at++) {
      Probe probe = space->rare[at];
      for (guint lane = 0; lane < LANES; lane++)
        if (2 * (gsize)probe.heap != whole + lane)
          marks[kernel->values[whole + lane - probe.heap] ^ probe.value].lane[lane] = 1;
    }
  }
  if (at < end)
    mark_probes(marks, kernel->values, whole, space->rare + at, end - at);
  return end;
}

static void keep_sample(Worker *worker, gsize part) {
  guint place = worker->n_samples < worker->most_samples
                    ? worker->n_samples++
                    : worker->oldest_sample++ % worker->n_samples;
  worker->samples[place] = (Probe){(guint32)part, worker->kernel->values[part]};
}

/* Whether some far split of the heap has this value, which the marks do not show. */
static gboolean seek(Worker *worker, guint64 heap, guint value) {
  const Kernel *kernel = worker->kernel;
  if (sparse_space_is_common(&kernel->space, heap, value))
    return FALSE;
  for (guint i = 0; i < kernel->n_splits; i++) {
    gsize whole = heap - kernel->splits[i], last = (whole - kernel->rules->unequal) / 2;
    gsize part = kernel->scan(kernel->values, whole, kernel->near, last, value);
    guint64 cost = SCAN_START_COST + (part > 0 ? part : last) / SPLITS_PER_MARK;
    worker->cost += cost;
    if (part == 0)
      continue;
    worker->scan_cost += cost;
    if (part + MAX_TAKE_RULES < last)
      keep_sample(worker, part);
    return TRUE;
  }
  return FALSE;
}

/* Nearly all of the work, and it needs no value that another thread is still finding. */
static void prepare(Worker *worker, Group *group, guint64 first) {
  const Kernel *kernel = worker->kernel;
  Marks *marks = group->marks;
  group->span = kernel->span;
  memset(marks, 0, (group->span + 1) * sizeof *marks);
  for (guint i = 0; i < kernel->n_splits; i++) {
    gsize whole = first - kernel->splits[i];
    mark_probes(marks, kernel->values, whole, worker->samples, worker->n_samples);
    worker->cost += LANES * (mark_rare(kernel, marks, whole) + worker->n_samples + kernel->near);
  }
  Marks open = {.lane = {1, 1, 1, 1, 1, 1, 1, 1}};
  for (guint value = 0; open.all != 0; value++) {
    for (guint64 unmarked = GUINT64_FROM_LE(open.all & ~marks[value].all); unmarked != 0;
         unmarked &= unmarked - 1) {
      guint lane = (guint)__builtin_ctzll(unmarked) / 8;
      if (!seek(worker, first + lane, value)) {
        group->next[lane] = value;
        open.lane[lane] = 0;
      }
    }
  }
}

/* The rest, once every smaller heap has its value. */
static guint finish(Worker *worker, Group *group, guint64 heap, guint lane) {
  const Kernel *kernel = worker->kernel;
  const guint16 *values = kernel->values;
  Marks *marks = group->marks;
  guint span = kernel->span;
  if (span > group->span)
    memset(marks + group->span + 1, 0, (span - group->span) * sizeof *marks);
  group->span = span;
  for (guint i = 0; i < kernel->rules->n_takes; i++) {
    TakeRule rule = kernel->rules->takes[i];
    gsize whole = heap - rule.amount, end = rule.leaves & LEAVES_TWO ? kernel->near + LANES : 0;
    if (rule.leaves & LEAVES_ONE)
      marks[values[whole]].lane[lane] = 1;
    for (gsize part = 1; part < end; part++)
      marks[values[part] ^ values[whole - part]].lane[lane] = 1;
  }
  guint value = group->next[lane];
  while (marks[value].lane[lane] || (value > group->next[lane] && seek(worker, heap, value)))
    value++;
  return value;
}

/* Samples cost about a mark each, and are worth keeping until they cost as much as the scans. */
static void size_samples(Worker *worker) {
  if ((worker->n_heaps += KERNEL_STEP) < 256)
    return;
  guint most = worker->most_samples;
  gboolean grow = worker->scan_cost > worker->n_heaps * most * worker->kernel->n_splits;
  worker->most_samples =
      CLAMP(grow ? most + most / 8 : most - most / 8, LEAST_SAMPLES, MOST_SAMPLES);
  worker->n_samples = MIN(worker->n_samples, worker->most_samples);
  worker->scan_cost = worker->n_heaps = 0;
}

static gboolean await_turn(const Kernel *kernel, guint64 first) {
  for (guint spins = 0; kernel->count != first; spins++) {
    if (kernel->halt)
      return FALSE;
    if (spins > 2000)
      g_thread_yield();
  }
  return TRUE;
}

static Group *groups_of(Worker *worker, guint64 first) {
  return worker->groups + first / KERNEL_STEP / worker->kernel->n_threads % 2 * GROUPS;
}

static void prepare_chunk(Worker *worker, guint64 first) {
  if (first <= worker->prepared || first >= worker->kernel->end)
    return;
  for (guint group = 0; group < GROUPS; group++)
    prepare(worker, groups_of(worker, first) + group, first + group * LANES);
  worker->prepared = first;
}

static gboolean do_chunk(Worker *worker, guint64 first) {
  Kernel *kernel = worker->kernel;
  prepare_chunk(worker, first);
  /* Chunks vary in cost, so a thread that is early works ahead. */
  if (kernel->count != first)
    prepare_chunk(worker, first + kernel->n_threads * KERNEL_STEP);
  if (!await_turn(kernel, first))
    return FALSE;
  Group *groups = groups_of(worker, first);
  for (guint i = 0; i < KERNEL_STEP; i++) {
    guint value = finish(worker, &groups[i / LANES], first + i, i % LANES);
    if (value >= VALUE_BOUND) {
      kernel->overflow = kernel->halt = TRUE;
      return FALSE;
    }
    if (value == kernel->span)
      kernel->span = 2 * value;
    kernel->values[first + i] = (guint16)value;
    sparse_space_note(&kernel->space, first + i, value);
  }
  atomic_store_explicit(&kernel->count, first + KERNEL_STEP, memory_order_release);
  size_samples(worker);
  return TRUE;
}

static gpointer work(gpointer data) {
  Worker *worker = data;
  Kernel *kernel = worker->kernel;
  guint64 first = kernel->start + (guint64)worker->index * KERNEL_STEP;
  for (; first < kernel->end && do_chunk(worker, first); first += kernel->n_threads * KERNEL_STEP) {
    if (worker->index == 0 &&
        !effort_spend(kernel->effort, worker->cost * kernel->n_threads / MARKS_PER_NODE)) {
      kernel->halt = TRUE;
      break;
    }
    worker->cost = 0;
  }
  worker->cost = worker->prepared = 0;
  return NULL;
}

static Worker *hire(Kernel *kernel, guint index) {
  Worker *worker = kernel->workers[index];
  if (worker == NULL) {
    worker = kernel->workers[index] = g_new0(Worker, 1);
    worker->kernel = kernel;
    worker->index = index;
    worker->most_samples = LEAST_SAMPLES;
    for (guint group = 0; group < 2 * GROUPS; group++)
      worker->groups[group].marks = g_new(Marks, VALUE_BOUND + 1);
  }
  return worker;
}

/* If the system refuses a thread, this run does nothing and the next has fewer. */
static void run_workers(Kernel *kernel) {
  GThread *threads[MOST_THREADS];
  Worker *first = hire(kernel, 0);
  guint count = 1;
  while (count < kernel->n_threads &&
         (threads[count] = g_thread_try_new("values", work, hire(kernel, count), NULL)) != NULL)
    count++;
  if (count == kernel->n_threads) {
    work(first);
  } else {
    kernel->halt = TRUE;
    kernel->effort->threads = count;
  }
  while (--count > 0)
    g_thread_join(threads[count]);
}

gboolean kernel_run(Kernel *kernel, Sequence *values, guint64 end) {
  if (!sparse_space_update(&kernel->space, values, end - values->count, kernel->effort))
    return TRUE;
  /* A thread must have enough to do to repay its start. */
  guint64 useful = MIN(values->count / 4096, (end - values->count) / 256);
  guint n_threads = (guint)CLAMP(useful, 1, MIN(kernel->effort->threads, MOST_THREADS));
  for (guint i = 0; i < MOST_THREADS && n_threads != kernel->n_threads; i++)
    if (kernel->workers[i] != NULL)
      kernel->workers[i]->n_samples = 0; /* they may no longer be far */
  kernel->n_threads = n_threads;
  kernel->near = (n_threads > 1 ? n_threads * 2 : 1) * KERNEL_STEP;
  kernel->values = values->at;
  kernel->count = kernel->start = values->count;
  kernel->end = end;
  kernel->span = kernel->space.span;
  kernel->halt = FALSE;

  run_workers(kernel);
  kernel->space.n_listed = values->count = kernel->count;
  return !kernel->overflow;
}

Kernel *kernel_new(const Rules *rules, Effort *effort) {
  Kernel *kernel = g_new0(Kernel, 1);
  kernel->rules = rules;
  kernel->effort = effort;
  kernel->scan = split_scan_choose();
  for (guint i = 0; i < rules->n_takes; i++)
    if (rules->takes[i].leaves & LEAVES_TWO)
      kernel->splits[kernel->n_splits++] = rules->takes[i].amount;
  sparse_space_init(&kernel->space, rules);
  return kernel;
}

void kernel_free(Kernel *kernel) {
  for (guint i = 0; i < MOST_THREADS && kernel->workers[i] != NULL; i++) {
    for (guint group = 0; group < 2 * GROUPS; group++)
      g_free(kernel->workers[i]->groups[group].marks);
    g_free(kernel->workers[i]);
  }
  sparse_space_clear(&kernel->space, kernel->effort);
  g_free(kernel);
}
