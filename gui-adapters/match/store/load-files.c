#include "match/store/load-files.h"

#include "io/text-file.h"

typedef struct {
  Loader *loader;
  const char *file_name;
} FileContext;

static void on_game(const PgnGame *game, gpointer data) {
  FileContext *context = data;
  loader_add(context->loader, game, context->file_name);
}

static gboolean read_file(const char *path, gboolean mix, Loader *loader, GError **error) {
  g_auto(TextFile) file;
  if (!text_file_open(&file, path, error))
    return FALSE;
  FileContext context = {loader, file.name};
  g_auto(PgnParser) parser;
  pgn_parser_init(&parser, on_game, &context);
  for (Line line; text_file_next(&file, &line, error);)
    pgn_parser_feed(&parser, &line);
  loader->at_end_of_file = TRUE;
  pgn_parser_finish(&parser);
  loader->at_end_of_file = FALSE;
  if (*error != NULL)
    return FALSE;
  if (!mix && seen_games_count_tournaments(&loader->seen_games) > 1)
    return input_error(error,
                       "%s holds games of a different tournament; add -mix to count them together",
                       file.name);
  return TRUE;
}

static int compare_paths(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static gboolean list_pgn_files(const char *path, GPtrArray *paths, GError **error) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, error);
  if (folder == NULL)
    return FALSE;
  for (const char *name; (name = g_dir_read_name(folder)) != NULL;) {
    const char *dot = strrchr(name, '.');
    if (name[0] != '.' && dot != NULL && word_is(word_of(dot), ".pgn"))
      g_ptr_array_add(paths, g_build_filename(path, name, NULL));
  }
  g_ptr_array_sort(paths, compare_paths);
  return TRUE;
}

gboolean load_path(const char *path, gboolean mix, Loader *loader, GError **error) {
  if (!g_file_test(path, G_FILE_TEST_IS_DIR))
    return read_file(path, mix, loader, error);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  gboolean ok = list_pgn_files(path, paths, error);
  for (guint i = 0; ok && i < paths->len; i++)
    ok = read_file(paths->pdata[i], mix, loader, error);
  return ok;
}

gboolean load_report_arguments(const Config *config, Loader *loader, GError **error) {
  for (guint i = 0; i < config->arguments->len; i++)
    if (!load_path(config->arguments->pdata[i], config->mix, loader, error))
      return FALSE;
  return TRUE;
}
