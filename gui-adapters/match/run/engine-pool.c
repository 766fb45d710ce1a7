#include "match/run/engine-pool.h"

/* The pool keeps two idle engines for each concurrent game, and this many more, so that a
 * tournament of a few dozen entrants does not restart them for every pairing. */
#define MAX_SPARE_ENGINES 48

struct EntrantEngines {
  const Entrant *entrant;
  Outputs *outputs;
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
    pool->engines[i] = (EntrantEngines){.entrant = config->entrants->pdata[i], .outputs = outputs};
}

void engine_pool_clear(EnginePool *pool) {
  engine_pool_free_idle(pool);
  for (guint i = 0; i < pool->config->entrants->len; i++)
    entrant_faults_clear(&pool->faults[i]);
  g_free(pool->engines);
  g_free(pool->faults);
}

static void log_line(Stream stream, const char *line, gpointer data) {
  const EntrantEngines *engines = data;
  g_autofree char *printable = text_printable(word_of(line), G_MAXSSIZE);
  outputs_printf(engines->outputs, OUTPUT_LOG, "%s %s%s\n", engines->entrant->name,
                 transcript_mark(stream), printable);
}

Engine *engine_pool_acquire(EnginePool *pool, guint entrant) {
  EntrantEngines *engines = &pool->engines[entrant];
  if (engines->idle.length > 0) {
    pool->n_idle--;
    return g_queue_pop_tail(&engines->idle);
  }
  Engine *engine =
      engine_new(pool->supervisor, &engines->entrant->spec, &pool->config->options.rules);
  if (pool->config->log_path != NULL)
    engine_listen(engine, log_line, engines);
  return engine;
}

static void free_engine(EnginePool *pool, guint entrant, Engine *engine) {
  entrant_faults_record_exit(&pool->faults[entrant], engine_transcript(engine));
  engine_free(engine);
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
      free_engine(pool, i, engine_pool_acquire(pool, i));
}

void engine_pool_make_frugal(EnginePool *pool) {
  pool->is_frugal = TRUE;
  engine_pool_free_idle(pool);
}
