#include "match/run/startup-check.h"

#include <stdio.h>

#include "driver/process/throttle.h"
#include "io/diagnostic.h"

#define MAX_CONCURRENT_CHECKS 8
#define MAX_STARTUP_ERROR_BYTES 1000

typedef struct {
  EnginePool *pool;
  Throttle throttle;
  GQueue waiting; /* Of Check. */
  GError *error;  /* The host cannot start even one engine at a time. */
} CheckRun;

/* The check of one entrant. */
typedef struct {
  CheckRun *run;
  guint entrant;
  Engine *engine;               /* Set only while the check is running. */
  const char *overruled_option; /* A rule option whose default differs from the match's, or NULL. */
} Check;

/* A shortage on the host says nothing about the entrant, so it is checked again. */
static void on_shortage(Check *check, const char *reason) {
  CheckRun *run = check->run;
  const Entrant *entrant = run->pool->config->entrants->pdata[check->entrant];
  g_clear_pointer(&check->engine, engine_free);
  engine_pool_make_frugal(run->pool);
  if (throttle_job_starved(&run->throttle))
    g_queue_push_head(&run->waiting, check);
  else
    (void)host_error(&run->error, "%s %s", entrant->name, reason);
}

static void on_ready(const Reply *reply, gpointer data) {
  Check *check = data;
  EnginePool *pool = check->run->pool;
  if (reply->fault == FAULT_HOST) {
    on_shortage(check, reply->text);
    return;
  }
  gboolean failed = reply->fault != FAULT_NONE;
  if (failed) {
    pool->faults[check->entrant].startup_error =
        text_printable(word_of(reply->text), MAX_STARTUP_ERROR_BYTES);
  } else {
    Entrant *entrant = pool->config->entrants->pdata[check->entrant];
    check->overruled_option = handshake_find_conflicting_default(engine_handshake(check->engine),
                                                                 &pool->config->options.rules);
    GStrv setup = engine_setup(check->engine);
    entrant->setoption_lines = setup != NULL ? g_strdupv(setup) : g_new0(char *, 1);
  }
  engine_pool_release(pool, check->entrant, g_steal_pointer(&check->engine), failed);
  throttle_job_finished(&check->run->throttle);
}

/* Fills in `checks`, which has an element for each entrant. */
static gboolean run_checks(EnginePool *pool, Check *checks, const gboolean *interrupted,
                           GError **error) {
  guint n_entrants = pool->config->entrants->len;
  CheckRun run = {.pool = pool};
  throttle_init(&run.throttle, pool->supervisor, MAX_CONCURRENT_CHECKS);
  for (guint i = 0; i < n_entrants; i++) {
    checks[i] = (Check){.run = &run, .entrant = i};
    g_queue_push_tail(&run.waiting, &checks[i]);
  }
  while (!*interrupted && run.error == NULL && run.waiting.length + run.throttle.n_running > 0) {
    while (run.waiting.length > 0 && throttle_has_room(&run.throttle)) {
      Check *check = g_queue_pop_head(&run.waiting);
      check->engine =
          engine_pool_acquire(pool, check->entrant, affinity_first_cpu(&pool->affinity));
      engine_set_uci_hint(check->engine, "proto=uci");
      throttle_job_started(&run.throttle);
      const Entrant *entrant = pool->config->entrants->pdata[check->entrant];
      const Clock clock = clock_start(&entrant->control);
      engine_try_start(check->engine, clock_time_limit(&clock), on_ready, check);
    }
    g_main_context_iteration(NULL, TRUE);
  }
  /* After an interruption, some checks are still running. */
  for (guint i = 0; i < n_entrants; i++) {
    g_clear_pointer(&checks[i].engine, engine_free);
    checks[i].run = NULL;
  }
  throttle_clear(&run.throttle);
  g_queue_clear(&run.waiting);
  if (run.error != NULL)
    g_propagate_error(error, run.error);
  return run.error == NULL;
}

/* With `cmd=bouton dir=old` the user most likely means old/bouton, and would be comparing an engine
 * with itself if that is missing. A command with arguments usually names an interpreter on PATH. */
static void note_program_outside_folder(const Entrant *entrant) {
  const Launch *launch = &entrant->spec.launch;
  if (launch->sandbox != NULL || launch->folder == NULL || launch->argv[1] != NULL ||
      strchr(launch->argv[0], '/') != NULL)
    return;
  g_autofree char *program = launch_find_program(launch);
  if (g_path_is_absolute(program))
    print_note("%s has no program %s, so %s is %s", launch->folder, launch->argv[0], entrant->name,
               program);
}

static void print_problems(const Entrant *entrant, const EntrantFaults *faults,
                           const char *overruled_option) {
  if (faults->startup_error != NULL) {
    print_note("%s %s", entrant->name, faults->startup_error);
    if (faults->stderr_tail != NULL)
      (void)fputs(faults->stderr_tail, stderr);
  } else {
    note_program_outside_folder(entrant);
  }
  if (overruled_option != NULL)
    print_note("%s has its own default for %s, which the match overrules; -rules, -misere and "
               "-max-take choose the game",
               entrant->name, overruled_option);
}

gboolean startup_check_run(EnginePool *pool, const gboolean *interrupted, GError **error) {
  const Config *config = pool->config;
  guint n_entrants = config->entrants->len, n_broken = 0;
  g_autofree Check *checks = g_new0(Check, n_entrants);
  if (!affinity_check(&pool->affinity, error) || !run_checks(pool, checks, interrupted, error))
    return FALSE;
  guint n_cpus = pool->affinity.cpus->len;
  if (n_cpus > 0 && n_cpus < config->concurrency)
    print_note("-use-affinity has fewer CPUs than -concurrency has games, so some games share one");
  for (guint i = 0; i < n_entrants; i++) {
    print_problems(config->entrants->pdata[i], &pool->faults[i], checks[i].overruled_option);
    if (pool->faults[i].startup_error != NULL)
      n_broken++;
  }
  if (n_broken == 0)
    return TRUE;
  if (n_entrants - n_broken < 2)
    return engine_error(error, "too few engines can play; bouton-check may say more");
  if (!config->skip_broken)
    return engine_error(error, "%u of %u engines cannot play; -skip-broken goes on without them",
                        n_broken, n_entrants);
  return TRUE;
}
