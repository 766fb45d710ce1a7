#include "match/run/roster.h"

/* What an engine writes after one line of ours is logged up to this many bytes. A flood would
 * otherwise fill the disk, and keep us from watching the clocks. */
#define MAX_LOGGED_BYTES (1 << 20)
#define LINE_OVERHEAD 32

void roster_init(Roster *roster, const Config *config, Outputs *outputs) {
  *roster = (Roster){
      .config = config, .outputs = outputs, .faults = g_new0(EntrantFaults, config->entrants->len)};
  affinity_init(&roster->affinity, config);
}

void roster_clear(Roster *roster) {
  for (guint i = 0; i < roster->config->entrants->len; i++)
    entrant_faults_clear(&roster->faults[i]);
  affinity_clear(&roster->affinity);
  g_free(roster->faults);
}

/* What is needed to log one engine's lines. */
typedef struct {
  Outputs *outputs;
  const char *name;
  guint64 number;
  gsize n_bytes; /* Since the last line that it was sent. */
} LineLogger;

static void log_line(Stream stream, const char *line, gpointer data) {
  LineLogger *logger = data;
  if (stream != STREAM_SENT && logger->n_bytes > MAX_LOGGED_BYTES)
    return;
  logger->n_bytes = stream == STREAM_SENT ? 0 : logger->n_bytes + strlen(line) + LINE_OVERHEAD;
  if (logger->n_bytes > MAX_LOGGED_BYTES)
    line = "(it writes too much, so the rest is left out until it is sent a line)";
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

static void on_engine_created(Engine *engine, guint index, gpointer data) {
  Roster *roster = data;
  const Config *config = roster->config;
  const Entrant *entrant = config->entrants->pdata[index];
  engine_copy_errors(engine, stderr_files_sink(&roster->outputs->stderr_files, entrant));
  LineLogger logger = {roster->outputs, entrant->name, .number = roster->n_created++};
  if (config->log_path != NULL || config->debug)
    engine_listen_full(engine, log_line, g_memdup2(&logger, sizeof logger), g_free);
}

static void on_engine_freed(const Engine *engine, guint index, gpointer roster) {
  entrant_faults_record_exit(&((Roster *)roster)->faults[index], engine_transcript(engine));
}

gboolean roster_start(Roster *roster, GError **error) {
  const Config *config = roster->config;
  EnginePool *pool = engine_pool_new(&config->options.rules, (guint)config->concurrency,
                                     (PoolHooks){on_engine_created, on_engine_freed, roster});
  for (guint i = 0; i < config->entrants->len; i++) {
    const Entrant *entrant = config->entrants->pdata[i];
    engine_pool_add(pool, &entrant->spec, entrant->restart_each_game);
  }
  roster->runner = runner_new(pool, error);
  return roster->runner != NULL;
}

void roster_stop(Roster *roster) {
  g_clear_pointer(&roster->runner, runner_free);
}

char *roster_describe_wait(const Roster *roster, guint entrant, guint seconds) {
  return g_strdup_printf("waiting for %s, which has no time limit, and has not moved in %u s",
                         ((const Entrant *)roster->config->entrants->pdata[entrant])->name,
                         seconds);
}
