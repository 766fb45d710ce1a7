#include "match/store/load-files.h"

#include "io/text-file.h"

typedef struct {
  Loader *loader;
  const char *name;
} Source;

static void on_game(const PgnGame *game, gpointer data) {
  Source *source = data;
  loader_add(source->loader, game, source->name);
}

static gboolean read_file(const char *path, gboolean mix, Loader *loader, GError **error) {
  g_auto(TextFile) file;
  if (!text_file_open(&file, path, error))
    return FALSE;
  Source source = {loader, file.name};
  g_auto(PgnParser) parser;
  pgn_parser_init(&parser, on_game, &source);
  for (Line line; text_file_next(&file, &line, error);)
    pgn_parser_feed(&parser, &line);
  pgn_parser_finish(&parser);
  if (*error == NULL && !mix && seen_games_count_tournaments(&loader->seen_games) > 1)
    return input_error(error,
                       "%s holds games of a different tournament; add -mix to count them together",
                       file.name);
  return *error == NULL;
}

static int by_name(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static gboolean list_folder(const char *path, GPtrArray *paths, GError **error) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, error);
  for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
    const char *dot = strrchr(name, '.');
    if (name[0] != '.' && dot != NULL && word_is(word_of(dot), ".pgn"))
      g_ptr_array_add(paths, g_build_filename(path, name, NULL));
  }
  g_ptr_array_sort(paths, by_name);
  return folder != NULL;
}

gboolean report_read_path(const char *path, gboolean mix, Loader *loader, GError **error) {
  if (!g_file_test(path, G_FILE_TEST_IS_DIR))
    return read_file(path, mix, loader, error);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  gboolean sound = list_folder(path, paths, error);
  for (guint i = 0; sound && i < paths->len; i++)
    sound = read_file(paths->pdata[i], mix, loader, error);
  return sound;
}

gboolean report_read(const Config *config, Loader *loader, GError **error) {
  for (guint i = 0; i < config->arguments->len; i++)
    if (!report_read_path(config->arguments->pdata[i], config->mix, loader, error))
      return FALSE;
  return TRUE;
}
