#include "match/config/entrant-files.h"

/* Looking through whole folders and at open files takes at most one part in this many of the time.
 */
#define THOROUGH_SHARE 100
/* Between those looks, each game costs a stat of at most this many files for each entrant. */
#define QUICK_FILES 256

struct EntrantFiles {
  const Config *config;
  GPtrArray *programs; /* Of ProgramFiles. */
  gint64 *next_look;   /* For each entrant, the monotonic time of its next thorough look. */
};

EntrantFiles *entrant_files_new(const Config *config) {
  EntrantFiles *files = g_new(EntrantFiles, 1);
  *files =
      (EntrantFiles){config, g_ptr_array_new_with_free_func((GDestroyNotify)program_files_free),
                     g_new0(gint64, config->entrants->len)};
  g_auto(ProgramCache) cache;
  program_cache_init(&cache);
  for (guint i = 0; i < config->entrants->len; i++) {
    const EngineSpec *spec = &((const Entrant *)config->entrants->pdata[i])->spec;
    g_ptr_array_add(files->programs, program_files_new(&spec->launch, spec->stderr_path, &cache));
  }
  return files;
}

void entrant_files_free(EntrantFiles *files) {
  g_ptr_array_unref(files->programs);
  g_free(files->next_look);
  g_free(files);
}

ProgramFiles *entrant_files_get(const EntrantFiles *files, guint entrant) {
  return files->programs->pdata[entrant];
}

static const char *find_replaced(EntrantFiles *files, guint entrant) {
  ProgramFiles *program = entrant_files_get(files, entrant);
  gint64 start = g_get_monotonic_time();
  if (start < files->next_look[entrant])
    return program_files_find_replaced(program, QUICK_FILES);
  program_files_drop_written(program);
  const char *path = program_files_find_replaced(program, G_MAXUINT);
  gint64 cost = g_get_monotonic_time() - start;
  files->next_look[entrant] = start + cost * THOROUGH_SHARE * files->programs->len;
  return path;
}

gboolean entrant_files_check(EntrantFiles *files, guint entrant, GError **error) {
  const char *path = find_replaced(files, entrant);
  const char *name = ((const Entrant *)files->config->entrants->pdata[entrant])->name;
  if (path == NULL || config_keeps(files->config, name))
    return TRUE;
  g_autofree char *printable = text_printable(word_of(path), PATH_MAX);
  return input_error(error, "the files of %s changed during the match (%s)", name, printable);
}
