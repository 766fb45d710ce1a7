#include "match/store/file-clashes.h"

#include "journal/distinct-files.h"
#include "match/store/load-files.h"
#include "match/store/replacement.h"

static void add_files_of_replay(DistinctFiles *files, const char *pgn_path) {
  g_auto(Replacement) replacement;
  replacement_init(&replacement, &(Journal){.path = pgn_path});
  const char *paths[] = {replacement.paths[GAMES_REPLACED], replacement.list_path,
                         replacement.next_paths[GAMES_KEPT],
                         replacement.next_paths[GAMES_REPLACED]};
  for (gsize i = 0; i < G_N_ELEMENTS(paths); i++)
    distinct_files_add(files, paths[i], USE_OUTPUT, "a file of -replay");
}

static void add_files_of_match(DistinctFiles *files, const Config *config) {
  distinct_files_add(files, config->book_path, USE_INPUT, "-openings");
  distinct_files_add(files, config->pgn_path, USE_OUTPUT, "-pgnout");
  if (config->pgn_path != NULL)
    add_files_of_replay(files, config->pgn_path);
  distinct_files_add(files, config->log_path, USE_OUTPUT, "-log");
  for (guint i = 0; i < config->entrants->len; i++) {
    const Entrant *entrant = config->entrants->pdata[i];
    distinct_files_add(files, entrant->spec.stderr_path, USE_ENGINE_STDERR, "stderr=");
  }
}

static void add_files_of_report(DistinctFiles *files, const Config *config) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  /* Loading will report a folder that cannot be read. */
  for (guint i = 0; i < config->arguments->len; i++)
    (void)list_pgn_files(config->arguments->pdata[i], paths, NULL);
  for (guint i = 0; i < paths->len; i++)
    distinct_files_add(files, paths->pdata[i], USE_INPUT, "-report");
}

gboolean file_clashes_check(const Config *config, GError **error) {
  DistinctFiles files;
  distinct_files_init(&files);
  for (guint i = 0; i < config->entrant_lists->len; i++)
    distinct_files_add(&files, config->entrant_lists->pdata[i], USE_INPUT, "-engines");
  if (config->report)
    add_files_of_report(&files, config);
  else
    add_files_of_match(&files, config);
  distinct_files_add(&files, config->moves_path, USE_OUTPUT, "-moves");
  if (config->html_folder != NULL) {
    g_autofree char *page = g_build_filename(config->html_folder, "index.html", NULL);
    distinct_files_add(&files, page, USE_OUTPUT, "the page of -html");
  }
  return distinct_files_finish(&files, error);
}
