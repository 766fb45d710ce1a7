/* The engines of one or more programs. An engine is kept between jobs, so that it need not be
 * started again for each. A program has several engines if it has several jobs at once. */
#pragma once

#include "driver/engine.h"

/* Stands for a CPU where engines are not pinned. */
#define ANY_CPU G_MAXUINT

/* Either function may be NULL. `program` counts the calls of engine_pool_add, from 0. */
typedef struct {
  void (*on_created)(Engine *engine, guint program, gpointer data);
  void (*on_freed)(const Engine *engine, guint program, gpointer data); /* Just before. */
  gpointer data;
} PoolHooks;

typedef struct EnginePool EnginePool;

/* Borrows the rules. `concurrency` is the most jobs that will run at once. */
EnginePool *engine_pool_new(const Rules *rules, guint concurrency, PoolHooks hooks);

/* Frees all the engines, even those that are in use, and runs the main loop until they have gone.
 */
void engine_pool_free(EnginePool *pool);

/* Borrows the spec. If the program `restarts`, each job gets a new process. */
void engine_pool_add(EnginePool *pool, const EngineSpec *spec, gboolean restarts);

/* Lends one of the program's idle engines, or else a new one that has not been started yet.
 *
 * An engine is pinned to `cpu` before it starts and is never moved, because only that is sure to
 * bind all its threads and descendants. */
Engine *engine_pool_acquire(EnginePool *pool, guint program, guint cpu);

/* Takes an engine back, to keep or to free. It must have no request pending. */
void engine_pool_release(EnginePool *pool, Engine *engine);

/* Takes an engine back, and frees it. */
void engine_pool_discard(EnginePool *pool, Engine *engine);

/* For a host that is short of resources. Frees the idle engines, and from now on keeps one only if
 * it is certain to be needed for the next job. */
void engine_pool_make_frugal(EnginePool *pool);

/* Whether a frugal pool has engines that are still exiting, and hold what the next would need. */
gboolean engine_pool_is_draining(const EnginePool *pool);

/* Calls `func` for each engine that is lent. */
void engine_pool_each_lent(EnginePool *pool,
                           void (*func)(const Engine *engine, guint program, gpointer data),
                           gpointer data);
