#include "match/config/config.h"

#include "match/config/command-line.h"
#include "match/config/entrant-words.h"
#include "pgn/record.h"

#define DEFAULT_ROUNDS 50
#define DEFAULT_SPRT_ROUNDS 500000

static gboolean create_entrants(Config *config, const DeferredFlags *deferred, GError **error) {
  guint n_entrants = deferred->engine_words->len;
  if (n_entrants < 2 || n_entrants > MAX_ENTRANTS)
    return bouton_error(error, n_entrants < 2 ? BOUTON_ERROR_INPUT : BOUTON_ERROR_LIMIT,
                        "a tournament needs 2 to %d engines, as in: bouton-match ./my-bot bouton",
                        MAX_ENTRANTS);
  g_auto(GStrv) shared = g_strv_builder_end(deferred->each_words);
  for (guint i = 0; i < n_entrants; i++) {
    Entrant *entrant = entrant_new(shared, deferred->engine_words->pdata[i], error);
    if (entrant == NULL)
      return FALSE;
    entrant->spec.startup_ms = config->startup_ms;
    g_ptr_array_add(config->entrants, entrant);
    if (!entrant_check(entrant, &config->options.rules, error))
      return FALSE;
  }
  for (guint i = 0; i < deferred->engine_flag_words->len; i++)
    entrant_words_warn_of_overrides(shared, deferred->engine_flag_words->pdata[i],
                                    &config->remarks);
  return entrants_make_names_unique(config->entrants, error);
}

/* Other managers play -games N in each round, but our round is one opening. So each of their rounds
 * becomes N/2 of ours, or N if each opening is played once. `-games 1 -repeat` asks for one pair.
 */
static gboolean resolve_rounds(Config *config, const DeferredFlags *deferred, GError **error) {
  gboolean plays_once = deferred->repeat == 1 || (deferred->games == 1 && deferred->repeat == 0);
  config->games_per_opening = plays_once ? 1 : 2;
  if (deferred->games > 1 && deferred->games % config->games_per_opening != 0)
    return input_error(
        error,
        "-games must be even, as each opening is played from both sides; -repeat 1 plays it once");
  guint64 openings = MAX(deferred->games / config->games_per_opening, 1);
  if (config->rounds == 0 && openings > 1)
    config->rounds = 1;
  else if (config->rounds == 0)
    config->rounds = config->sprt.enabled ? DEFAULT_SPRT_ROUNDS : DEFAULT_ROUNDS;
  config->rounds *= openings;
  if (config->rounds > MAX_ROUNDS)
    return limit_error(error, "a tournament has at most %d rounds", MAX_ROUNDS);
  return TRUE;
}

gboolean config_find_entrant(const Config *config, const char *name, guint *index) {
  for (*index = 0; *index < config->entrants->len; (*index)++)
    if (g_str_equal(((const Entrant *)config->entrants->pdata[*index])->name, name))
      return TRUE;
  return FALSE;
}

static gboolean check_name(const Config *config, const char *flag, const char *name,
                           GError **error) {
  guint index;
  return name == NULL || config_find_entrant(config, name, &index) ||
         input_error(error, "-%s names the engine %s, but no engine has that name", flag,
                     QUOTED(word_of(name)));
}

static gboolean check_replay(const Config *config, GError **error) {
  if (config->replay_names->len == 0)
    return TRUE;
  if (config->n_shards > 0 || config->n_slurm_shards > 0)
    return input_error(error, "-replay does not work with -shard or -slurm; " JOIN_SHARDS_HINT);
  return config->resume || input_error(error, "-replay needs -resume");
}

static gboolean check_keep(const Config *config, GError **error) {
  for (guint i = 0; i < config->keep_names->len; i++) {
    const char *name = config->keep_names->pdata[i];
    if (!check_name(config, "keep", name, error))
      return FALSE;
    if (entrant_names_hold(config->replay_names, name))
      return input_error(error, "give -replay or -keep for %s, not both", name);
  }
  return TRUE;
}

gboolean config_keeps(const Config *config, const char *name) {
  return entrant_names_hold(config->keep_names, name);
}

const char *config_entrant_id(const Config *config, const char *name) {
  g_autofree char *stored = entrant_name_as_stored(name);
  for (guint i = 0; i < config->entrants->len; i++) {
    const Entrant *entrant = config->entrants->pdata[i];
    g_autofree char *other = entrant->id != NULL ? entrant_name_as_stored(entrant->name) : NULL;
    if (g_strcmp0(stored, other) == 0)
      return entrant->id;
  }
  return NULL;
}

static gboolean complete_opening_shape(Config *config, GError **error) {
  if (config->book_path != NULL || config->book_start != 1)
    return input_error(error, "-openings takes file= and start= for a book, or heaps=, min= and "
                              "max= for generated openings, but not both");
  Solver *solver = solver_new(&config->options.rules);
  gboolean ok = opening_shape_complete(&config->opening_shape, solver, error);
  solver_free(solver);
  g_prefix_error(error, "-openings: ");
  return ok;
}

static gboolean configure_match(Config *config, const DeferredFlags *deferred, GError **error) {
  if (deferred->concurrency_is_relative && config->n_slurm_shards > 0)
    return input_error(error,
                       "-slurm needs a -concurrency above 0, to reserve that many processors");
  if (config->resume && config->pgn_path == NULL)
    return input_error(error, "-resume needs the -pgnout file to carry on from");
  if (config->n_shards > 0 && config->n_slurm_shards == 0 && config->sprt.enabled)
    return input_error(error, "one shard cannot decide an SPRT; give -sprt to -report");
  if (config->has_opening_shape && !complete_opening_shape(config, error))
    return FALSE;
  /* -resume and -report can export only the times and scores that the PGN file holds. */
  config->comment_style.is_wanted |= config->moves_path != NULL;
  if (!create_entrants(config, deferred, error) ||
      !check_name(config, "sprt", config->sprt.engine, error) || !check_replay(config, error) ||
      !check_keep(config, error))
    return FALSE;
  if (config->gauntlet && config->n_seeds >= config->entrants->len)
    return input_error(error, "-seeds must be fewer than the engines");
  return !config->sprt.enabled || config->entrants->len == 2 ||
         input_error(error, "-sprt compares two engines, not %u", config->entrants->len);
}

/* Each job that -slurm submits gets the whole command line again, with -report or -shard added.
 * This drops the settings that are meant for the other kind of job. */
static gboolean configure_slurm(Config *config, GError **error) {
  config->slurm_folder = config->pgn_path;
  if (config->slurm_folder == NULL)
    return input_error(error,
                       "-slurm needs -pgnout file=FOLDER, on a file system that the nodes share");
  if (config->report) {
    g_ptr_array_set_size(config->arguments, 0);
    g_ptr_array_add(config->arguments, (char *)config->slurm_folder);
  } else if (config->n_shards > 0) {
    config->shard_file =
        g_strdup_printf("%s/shard-%" G_GUINT64_FORMAT ".pgn", config->slurm_folder, config->shard);
    config->pgn_path = config->shard_file;
    config->sprt.enabled = FALSE;
    config->sprt_exit = FALSE;
    config->feedback_folder = NULL;
    config->moves_path = NULL;
    config->html_folder = NULL;
    config->format = FORMAT_TEXT;
  }
  return TRUE;
}

/* The cap is part of a tournament's digests, so one that was stored with it goes on with it. */
static gboolean check_max_take(const Config *config, GError **error) {
  const Rules *rules = &config->options.rules;
  gboolean is_stored = config->resume && config->pgn_path != NULL &&
                       g_file_test(config->pgn_path, G_FILE_TEST_EXISTS);
  return !rules_ignore_max_take(rules) || is_stored ||
         input_error(error, "-max-take does not apply to %s", RULES_SHORT_NAME(rules));
}

/* A report takes -engines for the sake of id=, which the PGN file does not hold. */
static gboolean configure_report(Config *config, const DeferredFlags *deferred, GError **error) {
  if (config->replay_names->len > 0)
    return input_error(error, "-report plays no games, so it takes no -replay");
  if (deferred->engine_flag_words->len > 0)
    return input_error(error, "-report reads files, and takes no engines");
  if (config->arguments->len == 0)
    return input_error(error, "-report needs PGN files or folders");
  for (guint i = 0; i < deferred->argument_words->len; i++)
    g_ptr_array_remove(deferred->engine_words, deferred->argument_words->pdata[i]);
  return config->entrant_lists->len == 0 || create_entrants(config, deferred, error);
}

gboolean config_parse(Config *config, char **argv, GError **error) {
  *config = (Config){.arguments = g_ptr_array_new(),
                     .entrants = g_ptr_array_new_with_free_func(entrant_free),
                     .entrant_lists = g_ptr_array_new(),
                     .replay_names = g_ptr_array_new(),
                     .keep_names = g_ptr_array_new(),
                     .concurrency = 1,
                     .seed = 1,
                     .n_seeds = 1,
                     .book_start = 1,
                     .site = RECORD_SITE,
                     .games_per_opening = 2,
                     .report_penta = TRUE,
                     .rating_interval = RATING_INTERVAL_AUTO,
                     .startup_ms = ENGINE_STARTUP_MS};
  options_init(&config->options);
  remarks_init(&config->remarks);
  g_auto(DeferredFlags) deferred;
  command_line_read(argv, config, &deferred);
  if ((!config->report || config->n_slurm_shards > 0) && !resolve_rounds(config, &deferred, error))
    remarks_take_error(&config->remarks, error);
  /* The checks that follow would mislead if a flag had been refused. */
  if (!remarks_check(&config->remarks, error))
    return FALSE;
  if (config->help || config->version)
    return TRUE;
  if (!check_max_take(config, error))
    return FALSE;
  if (config->sprt_exit && !config->sprt.enabled)
    return input_error(error, "-sprt-exit needs -sprt");
  if (config->n_slurm_shards > 0)
    return configure_match(config, &deferred, error) && configure_slurm(config, error);
  if (config->sbatch_flags != NULL)
    return input_error(error, "-sbatch needs -slurm");
  if (!config->report)
    return configure_match(config, &deferred, error);
  return configure_report(config, &deferred, error);
}

void config_clear(Config *config) {
  g_ptr_array_unref(config->arguments);
  g_ptr_array_unref(config->entrants);
  g_ptr_array_unref(config->entrant_lists);
  g_ptr_array_unref(config->replay_names);
  g_ptr_array_unref(config->keep_names);
  g_clear_pointer(&config->affinity_cpus, g_array_unref);
  options_clear(&config->options);
  remarks_clear(&config->remarks);
  g_free(config->shard_file);
}
