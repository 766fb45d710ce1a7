#include "driver/engine-pool.h"

/* The pool keeps two idle engines for each job, and this many more, so that a tournament of a few
 * dozen entrants does not restart them for every pairing. */
#define MAX_SPARE_ENGINES 48

typedef struct {
  const EngineSpec *spec;
  gboolean restarts;
  GQueue idle; /* Of Engine. */
} Program;

struct EnginePool {
  Supervisor *supervisor;
  const Rules *rules;
  PoolHooks hooks;
  GArray *programs;
  GHashTable *lent; /* From an Engine to the index of its program. */
  guint n_idle, max_idle;
  gboolean is_frugal;
};

EnginePool *engine_pool_new(const Rules *rules, guint concurrency, PoolHooks hooks) {
  EnginePool *pool = g_new(EnginePool, 1);
  *pool = (EnginePool){.supervisor = supervisor_new(),
                       .rules = rules,
                       .hooks = hooks,
                       .programs = g_array_new(FALSE, FALSE, sizeof(Program)),
                       .lent = g_hash_table_new(NULL, NULL),
                       .max_idle = 2 * concurrency + MAX_SPARE_ENGINES};
  return pool;
}

void engine_pool_add(EnginePool *pool, const EngineSpec *spec, gboolean restarts) {
  Program program = {.spec = spec, .restarts = restarts};
  g_array_append_val(pool->programs, program);
}

static Program *program_at(const EnginePool *pool, guint index) {
  return &g_array_index(pool->programs, Program, index);
}

static void free_engine(const Engine *engine, guint program, gpointer data) {
  const EnginePool *pool = data;
  if (pool->hooks.on_freed != NULL)
    pool->hooks.on_freed(engine, program, pool->hooks.data);
  engine_free((Engine *)engine);
}

/* Takes the program's most recently used idle engine on that CPU, or returns NULL. */
static Engine *take_idle(EnginePool *pool, guint program, guint cpu) {
  GQueue *idle = &program_at(pool, program)->idle;
  for (GList *item = idle->tail; item != NULL; item = item->prev) {
    Engine *engine = item->data;
    if (cpu == ANY_CPU || engine_is_pinned_to(engine, cpu)) {
      g_queue_delete_link(idle, item);
      pool->n_idle--;
      return engine;
    }
  }
  return NULL;
}

static void free_idle(EnginePool *pool) {
  for (guint i = 0; i < pool->programs->len; i++)
    while (program_at(pool, i)->idle.length > 0)
      free_engine(take_idle(pool, i, ANY_CPU), i, pool);
}

void engine_pool_free(EnginePool *pool) {
  engine_pool_each_lent(pool, free_engine, pool);
  free_idle(pool);
  supervisor_free(pool->supervisor);
  g_hash_table_unref(pool->lent);
  g_array_unref(pool->programs);
  g_free(pool);
}

static Engine *create_engine(EnginePool *pool, guint program, guint cpu) {
  /* On a host that is short of resources, the new engine replaces one that idles on another CPU. */
  if (pool->is_frugal && program_at(pool, program)->idle.length > 0)
    free_engine(take_idle(pool, program, ANY_CPU), program, pool);
  Engine *engine = engine_new(pool->supervisor, program_at(pool, program)->spec, pool->rules);
  if (cpu != ANY_CPU)
    engine_pin(engine, cpu);
  if (pool->hooks.on_created != NULL)
    pool->hooks.on_created(engine, program, pool->hooks.data);
  return engine;
}

Engine *engine_pool_acquire(EnginePool *pool, guint program, guint cpu) {
  Engine *engine = take_idle(pool, program, cpu);
  if (engine == NULL)
    engine = create_engine(pool, program, cpu);
  g_hash_table_insert(pool->lent, engine, GUINT_TO_POINTER(program));
  return engine;
}

static guint take_back(EnginePool *pool, const Engine *engine) {
  gpointer program = NULL;
  g_hash_table_steal_extended(pool->lent, engine, NULL, &program);
  return GPOINTER_TO_UINT(program);
}

void engine_pool_release(EnginePool *pool, Engine *engine) {
  guint program = take_back(pool, engine);
  gboolean may_be_unneeded = pool->is_frugal && pool->programs->len > 2;
  if (program_at(pool, program)->restarts || pool->n_idle >= pool->max_idle || may_be_unneeded) {
    free_engine(engine, program, pool);
  } else {
    g_queue_push_tail(&program_at(pool, program)->idle, engine);
    pool->n_idle++;
  }
}

void engine_pool_discard(EnginePool *pool, Engine *engine) {
  free_engine(engine, take_back(pool, engine), pool);
}

void engine_pool_make_frugal(EnginePool *pool) {
  pool->is_frugal = TRUE;
  free_idle(pool);
}

gboolean engine_pool_is_draining(const EnginePool *pool) {
  return pool->is_frugal && supervisor_is_terminating(pool->supervisor);
}

void engine_pool_each_lent(EnginePool *pool,
                           void (*func)(const Engine *engine, guint program, gpointer data),
                           gpointer data) {
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, pool->lent);
  for (gpointer engine, program; g_hash_table_iter_next(&iterator, &engine, &program);)
    func(engine, GPOINTER_TO_UINT(program), data);
}
