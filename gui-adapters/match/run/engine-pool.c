#include "match/run/engine-pool.h"

/* The pool keeps two idle engines for each concurrent game, and this many more, so that a
 * tournament of a few dozen entrants does not restart them for every pairing. */
#define MAX_SPARE_ENGINES 48

struct EntrantEngines {
  const Entrant *entrant;
  GQueue idle; /* Of Engine. */
};

void engine_pool_init(EnginePool *pool, const Config *config, Supervisor *supervisor,
                      Outputs *outputs) {
  guint n_entrants = config->entrants->len;
  *pool = (EnginePool){.config = config,
                       .supervisor = supervisor,
                       .outputs = outputs,
                       .engines = g_new0(EntrantEngines, n_entrants),
                       .faults = g_new0(EntrantFaults, n_entrants)};
  for (guint i = 0; i < n_entrants; i++)
    pool->engines[i] = (EntrantEngines){.entrant = config->entrants->pdata[i]};
  affinity_init(&pool->affinity, config);
}

void engine_pool_clear(EnginePool *pool) {
  engine_pool_free_idle(pool);
  for (guint i = 0; i < pool->config->entrants->len; i++)
    entrant_faults_clear(&pool->faults[i]);
  affinity_clear(&pool->affinity);
  g_free(pool->engines);
  g_free(pool->faults);
}

/* What is needed to log one engine's lines. */
typedef struct {
  Outputs *outputs;
  const char *name;
  guint64 number;
} LineLogger;

static void log_line(Stream stream, const char *line, gpointer data) {
  const LineLogger *logger = data;
  Outputs *outputs = logger->outputs;
  g_autofree char *printable = text_printable(word_of(line), G_MAXSSIZE);
  const char *mark = transcript_mark(stream);
  outputs_printf(outputs, OUTPUT_LOG, "%s %s%s\n", logger->name, mark, printable);
  /* This is the form that cutechess gives these lines, as in "12 >name(0): isready". */
  if (outputs->config->debug)
    outputs_printf(outputs, outputs_console(outputs),
                   "%" G_GINT64_FORMAT " %c%s(%" G_GUINT64_FORMAT "): %s\n",
                   (g_get_monotonic_time() - outputs->start_time) / G_TIME_SPAN_MILLISECOND,
                   mark[0], logger->name, logger->number, printable);
}

static Engine *create_engine(EnginePool *pool, const Entrant *entrant, guint cpu) {
  const Config *config = pool->config;
  Engine *engine = engine_new(pool->supervisor, &entrant->spec, &config->options.rules);
  if (cpu != ANY_CPU)
    engine_pin(engine, cpu);
  engine_copy_errors(engine, stderr_files_sink(&pool->outputs->stderr_files, entrant));
  LineLogger logger = {pool->outputs, entrant->name, pool->n_created++};
  if (config->log_path != NULL || config->debug)
    engine_listen_full(engine, log_line, g_memdup2(&logger, sizeof logger), g_free);
  return engine;
}

static void free_engine(EnginePool *pool, guint entrant, Engine *engine) {
  entrant_faults_record_exit(&pool->faults[entrant], engine_transcript(engine));
  engine_free(engine);
}

/* Takes the entrant's most recently used idle engine on that CPU, or returns NULL. */
static Engine *take_idle(EnginePool *pool, guint entrant, guint cpu) {
  GQueue *idle = &pool->engines[entrant].idle;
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

Engine *engine_pool_acquire(EnginePool *pool, guint entrant, guint cpu) {
  Engine *engine = take_idle(pool, entrant, cpu);
  if (engine != NULL)
    return engine;
  /* On a host that is short of resources, the new engine replaces one that idles on another CPU. */
  if (pool->is_frugal && pool->engines[entrant].idle.length > 0)
    free_engine(pool, entrant, take_idle(pool, entrant, ANY_CPU));
  return create_engine(pool, pool->engines[entrant].entrant, cpu);
}

void engine_pool_release(EnginePool *pool, guint entrant, Engine *engine, gboolean failed) {
  EntrantEngines *engines = &pool->engines[entrant];
  if (failed)
    entrant_faults_record_failure(&pool->faults[entrant], engine_transcript(engine));
  gboolean is_full = pool->n_idle >= 2 * pool->config->concurrency + MAX_SPARE_ENGINES;
  gboolean may_be_unneeded = pool->is_frugal && pool->config->entrants->len > 2;
  if (engines->entrant->restart_each_game || is_full || may_be_unneeded) {
    free_engine(pool, entrant, engine);
  } else {
    g_queue_push_tail(&engines->idle, engine);
    pool->n_idle++;
  }
}

void engine_pool_free_idle(EnginePool *pool) {
  for (guint i = 0; i < pool->config->entrants->len; i++)
    while (pool->engines[i].idle.length > 0)
      free_engine(pool, i, take_idle(pool, i, ANY_CPU));
}

void engine_pool_make_frugal(EnginePool *pool) {
  pool->is_frugal = TRUE;
  engine_pool_free_idle(pool);
}
