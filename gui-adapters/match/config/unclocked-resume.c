#include "match/config/unclocked-resume.h"

#include "io/diagnostic.h"
#include "io/text-file.h"

/* The tags of a file's first game lie well within this many lines. */
#define LINES_SEARCHED 100

/* A file that cannot be read is reported later, when its games are loaded. */
static gboolean file_begins_with_tournament(const char *path, const char *id) {
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return FALSE;
  g_autofree char *tag = g_strdup_printf("[Tournament \"%s\"]", id);
  g_autofree char *absolute = g_canonicalize_filename(path, NULL); /* "-" is a file's name here. */
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  g_auto(TextFile) file;
  if (!text_file_open(&file, absolute, &error))
    return FALSE;
  for (Line line; text_file_next(&file, &line, &error) && line.number <= LINES_SEARCHED;) {
    line_decode(&line, text_clear(text));
    if (strstr(text->str, tag) != NULL)
      return TRUE;
  }
  return FALSE;
}

/* A Slurm job looks at every shard, because its own may not have begun. */
static gboolean is_stored(const Config *config, const char *id) {
  if (config->slurm_folder == NULL)
    return config->pgn_path != NULL && (config->resume || config->n_shards > 0) &&
           file_begins_with_tournament(config->pgn_path, id);
  g_autoptr(GDir) folder = g_dir_open(config->slurm_folder, 0, NULL);
  for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
    g_autofree char *path = g_build_filename(config->slurm_folder, name, NULL);
    if (g_str_has_suffix(name, ".pgn") && file_begins_with_tournament(path, id))
      return TRUE;
  }
  return FALSE;
}

/* Returns the stored tournament's ID if it is that of our entrants, of which the last may be late.
 * Otherwise returns NULL. */
static char *find_stored_id(const Plan *plan) {
  const Config *config = plan->config;
  gboolean may_be_late = config->resume && config->n_shards == 0 && config->slurm_folder == NULL;
  guint least = may_be_late ? 2 : config->entrants->len;
  for (guint n_entrants = config->entrants->len; n_entrants >= least; n_entrants--) {
    g_autofree char *id = plan_compute_id(plan, n_entrants);
    if (is_stored(config, id))
      return g_steal_pointer(&id);
  }
  return NULL;
}

void unclocked_resume_adapt(Plan *plan) {
  const Config *config = plan->config;
  g_autoptr(GPtrArray) unlimited = g_ptr_array_new();
  for (guint i = 0; i < config->entrants->len; i++) {
    Entrant *entrant = config->entrants->pdata[i];
    if (!entrant_has_limit(entrant)) {
      time_control_parse(&entrant->control, DEFAULT_TIME_CONTROL);
      g_ptr_array_add(unlimited, &entrant->control);
    }
  }
  if (unlimited->len == 0)
    return;
  g_autofree char *old_id = find_stored_id(plan);
  if (old_id != NULL) {
    text_replace(&plan->tournament_id, old_id);
    print_note("the stored games were played at tc=" DEFAULT_TIME_CONTROL
               ", which is what tc=inf meant in Bouton 0.1.0; the rest will be too");
    return;
  }
  for (guint i = 0; i < unlimited->len; i++) {
    TimeControl *control = unlimited->pdata[i];
    control->base = control->increment = 0;
  }
}
