#include "match/run/startup-check.h"

#include "io/diagnostic.h"

#define MAX_CONCURRENT_CHECKS 8
#define MAX_STARTUP_ERROR_BYTES 1000

/* The check of one entrant. */
typedef struct {
  EnginePool *pool;
  guint entrant;
  Engine *engine;               /* Set only while the check is running. */
  guint *n_running;             /* Shared by all the checks. */
  const char *overruled_option; /* A rule option whose default differs from the match's, or NULL. */
} Check;

static void on_ready(const Reply *reply, gpointer data) {
  Check *check = data;
  EnginePool *pool = check->pool;
  gboolean failed = reply->fault != FAULT_NONE;
  if (failed) {
    pool->faults[check->entrant].startup_error =
        text_printable(word_of(reply->text), MAX_STARTUP_ERROR_BYTES);
  } else {
    Entrant *entrant = pool->config->entrants->pdata[check->entrant];
    check->overruled_option = handshake_find_conflicting_default(engine_handshake(check->engine),
                                                                 &pool->config->options.rules);
    entrant->setoption_lines = g_strdupv(engine_setup(check->engine));
  }
  engine_pool_release(pool, check->entrant, g_steal_pointer(&check->engine), failed);
  (*check->n_running)--;
}

/* Fills in `checks`, which has an element for each entrant. */
static void run_checks(EnginePool *pool, Check *checks, const gboolean *interrupted) {
  guint n_entrants = pool->config->entrants->len, n_started = 0, n_running = 0;
  while (!*interrupted && (n_started < n_entrants || n_running > 0)) {
    while (n_started < n_entrants && n_running < MAX_CONCURRENT_CHECKS) {
      Check *check = &checks[n_started];
      *check = (Check){.pool = pool,
                       .entrant = n_started,
                       .engine = engine_pool_acquire(pool, n_started),
                       .n_running = &n_running};
      engine_new_game(check->engine, on_ready, check);
      n_started++;
      n_running++;
    }
    g_main_context_iteration(NULL, TRUE);
  }
  /* After an interruption, some checks are still running. */
  for (guint i = 0; i < n_entrants; i++) {
    g_clear_pointer(&checks[i].engine, engine_free);
    checks[i].n_running = NULL;
  }
}

static void print_problems(const Entrant *entrant, const EntrantFaults *faults,
                           const char *overruled_option) {
  if (faults->startup_error != NULL) {
    print_note("%s %s", entrant->name, faults->startup_error);
    if (faults->stderr_tail != NULL)
      (void)fputs(faults->stderr_tail, stderr);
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
  run_checks(pool, checks, interrupted);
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
