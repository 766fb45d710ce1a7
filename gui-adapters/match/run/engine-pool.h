/* The entrants' processes. An engine is kept between games, so that it need not be started again
 * for each. An entrant has several engines if it plays several games at once.
 *
 * Each function's `entrant` is an index into the config's entrants. */
#pragma once

#include "match/run/affinity.h"
#include "match/run/entrant-faults.h"
#include "match/run/outputs.h"

typedef struct EntrantEngines EntrantEngines;

/* The pool owns its two arrays, its affinity and the idle engines. It borrows the rest. */
typedef struct {
  const Config *config;
  Supervisor *supervisor;
  Outputs *outputs;
  EntrantEngines *engines; /* One for each entrant. */
  EntrantFaults *faults;   /* One for each entrant. */
  Affinity affinity;
  guint64 n_created;  /* This numbers the engines for -debug. */
  guint n_idle;       /* Over all entrants. */
  gboolean is_frugal; /* See engine_pool_make_frugal. */
} EnginePool;

void engine_pool_init(EnginePool *pool, const Config *config, Supervisor *supervisor,
                      Outputs *outputs);
void engine_pool_clear(EnginePool *pool);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EnginePool, engine_pool_clear)

/* Returns one of the entrant's idle engines, or else a new one that has not been started yet. The
 * caller owns it, and must either release it or free it.
 *
 * The engine runs on `cpu`, which comes from the pool's affinity. An engine is pinned before it
 * starts and is never moved, because only that is sure to bind all its threads and descendants. */
Engine *engine_pool_acquire(EnginePool *pool, guint entrant, guint cpu);

/* Takes an engine back, to keep or to free. If it `failed`, that goes into the entrant's faults. */
void engine_pool_release(EnginePool *pool, guint entrant, Engine *engine, gboolean failed);

/* Frees every idle engine. The end of its standard error goes into its entrant's faults. */
void engine_pool_free_idle(EnginePool *pool);

/* For a host that is short of resources. Frees the idle engines, and from now on keeps one only if
 * it is certain to be needed for the next game. */
void engine_pool_make_frugal(EnginePool *pool);
