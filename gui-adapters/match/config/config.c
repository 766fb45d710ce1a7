#include "match/config/config.h"

#include "match/config/command-line.h"

#define DEFAULT_ROUNDS 50
#define SPRT_ROUNDS 500000

static gboolean settle_entrants(Config *config, const Unsettled *unsettled, GError **error) {
  if (unsettled->word_lists->len < 2 || unsettled->word_lists->len > ENTRANT_LIMIT)
    return input_error(error,
                       "a tournament needs 2 to %d engines, as in: bouton-match ./my-bot bouton",
                       ENTRANT_LIMIT);
  g_auto(GStrv) shared = g_strv_builder_end(unsettled->shared);
  for (guint i = 0; i < unsettled->word_lists->len; i++) {
    Entrant *entrant = entrant_new(shared, unsettled->word_lists->pdata[i], error);
    if (entrant == NULL)
      return FALSE;
    entrant->spec.startup_ms = config->startup_ms;
    g_ptr_array_add(config->entrants, entrant);
  }
  return entrants_make_names_unique(config->entrants, error);
}

static gboolean settle_match(Config *config, const Unsettled *unsettled, GError **error) {
  if (unsettled->games % 2 != 0 && !(unsettled->games == 1 && unsettled->repeat))
    return input_error(error, "-games must be even: each opening is played from both sides");
  guint64 pairs = MAX(unsettled->games / 2, 1);
  if (config->rounds == 0)
    config->rounds = pairs > 1 ? 1 : config->sprt.enabled ? SPRT_ROUNDS : DEFAULT_ROUNDS;
  if ((config->rounds *= pairs) > ROUND_LIMIT)
    return input_error(error, "a tournament has at most %d rounds", ROUND_LIMIT);
  if (config->resume && config->pgn == NULL)
    return input_error(error, "-resume needs the -pgnout file to carry on from");
  if (config->n_shards > 0 && config->n_jobs == 0 && config->sprt.enabled)
    return input_error(error, "one shard cannot decide an SPRT; give -sprt to -report");
  if (!settle_entrants(config, unsettled, error))
    return FALSE;
  if (config->gauntlet && config->n_seeds >= config->entrants->len)
    return input_error(error, "-seeds must be fewer than the engines");
  return !config->sprt.enabled || config->entrants->len == 2 ||
         input_error(error, "-sprt compares two engines, not %u", config->entrants->len);
}

/* The jobs that -slurm submits get its whole command line, and each takes its own part of it. */
static gboolean settle_slurm(Config *config, GError **error) {
  config->folder = config->pgn;
  if (config->folder == NULL)
    return input_error(error,
                       "-slurm needs -pgnout file=FOLDER, on a file system that the nodes share");
  if (config->report) {
    g_ptr_array_set_size(config->arguments, 0);
    g_ptr_array_add(config->arguments, (char *)config->folder);
  } else if (config->n_shards > 0) {
    config->pgn = config->shard_file =
        g_strdup_printf("%s/shard-%" G_GUINT64_FORMAT ".pgn", config->folder, config->shard);
    config->sprt.enabled = config->sprt_exit = FALSE;
    config->feedback = NULL;
    config->format = FORMAT_TEXT;
  }
  return TRUE;
}

gboolean config_parse(Config *config, char **argv, GError **error) {
  *config = (Config){.arguments = g_ptr_array_new(),
                     .entrants = g_ptr_array_new_with_free_func(entrant_free),
                     .concurrency = 1,
                     .seed = 1,
                     .n_seeds = 1,
                     .book_start = 1,
                     .event = "Bouton match",
                     .rating_interval = G_MAXUINT64,
                     .startup_ms = ENGINE_STARTUP_MS};
  options_init(&config->options);
  g_auto(Unsettled) unsettled;
  if (!command_line_read(argv, config, &unsettled, error))
    return FALSE;
  if (config->help || config->version)
    return TRUE;
  if (config->sprt_exit && !config->sprt.enabled)
    return input_error(error, "-sprt-exit needs -sprt");
  if (config->n_jobs > 0)
    return settle_match(config, &unsettled, error) && settle_slurm(config, error);
  if (config->sbatch != NULL)
    return input_error(error, "-sbatch needs -slurm");
  if (!config->report)
    return settle_match(config, &unsettled, error);
  if (unsettled.word_lists->len > config->arguments->len)
    return input_error(error, "-report reads files, and takes no engines");
  return config->arguments->len > 0 || input_error(error, "-report needs PGN files or folders");
}

void config_clear(Config *config) {
  g_ptr_array_unref(config->arguments);
  g_ptr_array_unref(config->entrants);
  g_free(config->shard_file);
}
