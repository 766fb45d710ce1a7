#include "match/config/sandboxes.h"

#include "driver/process/bubblewrap.h"

/* A file or folder that no sandbox may show, except that of its owner. */
typedef struct {
  char *real_path;
  char *what;           /* Such as "the PGN file". */
  const Entrant *owner; /* NULL for a file of the match. */
} PrivatePath;

static void private_path_clear(gpointer data) {
  PrivatePath *private = data;
  g_free(private->real_path);
  g_free(private->what);
}

/* `path` may be NULL. The owner's name, if there is one, is put after `what`. */
static void add_path(GArray *paths, const char *path, const char *what, const Entrant *owner) {
  if (path == NULL)
    return;
  PrivatePath private = {sandbox_real_path(path),
                         g_strconcat(what, owner != NULL ? owner->name : NULL, NULL), owner};
  g_array_append_val(paths, private);
}

static char *path_from_folder(const Launch *launch, const char *path) {
  return launch->folder == NULL || g_path_is_absolute(path)
             ? g_strdup(path)
             : g_build_filename(launch->folder, path, NULL);
}

/* Returns the file that holds an entrant's code: its first argument that is a file, as in
 * `python3 bot.py`, or else its program. A program with other arguments may be an interpreter that
 * other entrants need, as in `java Bot`. If it is the system's, or the entrant has a sandbox and
 * so keeps its code in its folder, this returns NULL. */
static char *find_code(const Entrant *entrant) {
  const Launch *launch = &entrant->spec.launch;
  if (launch->argv[1] != NULL && entrant->is_sandboxed)
    return NULL;
  for (GStrv word = launch->argv + 1; *word != NULL; word++) {
    g_autofree char *path = path_from_folder(launch, *word);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer(&path);
  }
  g_autofree char *program = launch_find_program(launch);
  /* Its folder is private already, and a link in it must not decide what others may see. */
  if (entrant->is_sandboxed && !g_path_is_absolute(program))
    return NULL;
  g_autofree char *path = path_from_folder(launch, program);
  g_autofree char *real = sandbox_real_path(path);
  gboolean is_systems = g_str_has_prefix(real, "/bin/") ||
                        (g_str_has_prefix(real, "/usr/") && !g_str_has_prefix(real, "/usr/local/"));
  return launch->argv[1] != NULL && is_systems ? NULL : g_steal_pointer(&real);
}

static void add_entrant_paths(GArray *paths, const Entrant *entrant) {
  const Launch *launch = &entrant->spec.launch;
  if (g_str_has_prefix(launch->argv[0], "unix:"))
    add_path(paths, launch->argv[0] + strlen("unix:"), "the socket of ", entrant);
  if (launch_is_socket(launch))
    return;
  add_path(paths, launch->folder, "the folder of ", entrant);
  add_path(paths, entrant->spec.stderr_path, "the stderr file of ", entrant);
  g_autofree char *code = find_code(entrant);
  if (code != NULL && g_file_test(code, G_FILE_TEST_IS_REGULAR))
    add_path(paths, code, "the program of ", entrant);
}

static GArray *list_private_paths(const Config *config) {
  GArray *paths = g_array_new(FALSE, FALSE, sizeof(PrivatePath));
  g_array_set_clear_func(paths, private_path_clear);
  add_path(paths, config->slurm_folder, "the folder of PGN files", NULL);
  add_path(paths, config->pgn_path, "the PGN file", NULL);
  g_autofree char *replaced =
      config->pgn_path != NULL ? g_strconcat(config->pgn_path, ".replaced", NULL) : NULL;
  add_path(paths, replaced, "the file of replaced games", NULL);
  add_path(paths, config->log_path, "the log", NULL);
  add_path(paths, config->moves_path, "the file of moves", NULL);
  add_path(paths, config->html_folder, "the published site", NULL);
  add_path(paths, config->book_path, "the openings", NULL);
  for (guint i = 0; i < config->entrant_lists->len; i++)
    add_path(paths, config->entrant_lists->pdata[i], "the list of entrants", NULL);
  add_path(paths, config->feedback_folder, "the feedback folder", NULL);
  for (guint i = 0; i < config->entrants->len; i++)
    add_entrant_paths(paths, config->entrants->pdata[i]);
  return paths;
}

static gboolean prepare_sandbox(Entrant *entrant, const GArray *paths, GError **error) {
  Launch *launch = &entrant->spec.launch;
  launch->sandbox = sandbox_new(launch->folder, (GStrv)entrant->binds->pdata, error);
  gboolean ok = launch->sandbox != NULL;
  for (guint i = 0; ok && i < paths->len; i++) {
    const PrivatePath *private = &g_array_index(paths, PrivatePath, i);
    ok = private->owner == entrant ||
         sandbox_hide(launch->sandbox, private->real_path, private->what, error);
  }
  if (!ok)
    g_prefix_error(error, "%s: ", entrant->name);
  return ok;
}

gboolean sandboxes_prepare(const Config *config, GError **error) {
  g_autoptr(GArray) paths = NULL;
  const Sandbox *last = NULL;
  for (guint i = 0; i < config->entrants->len; i++) {
    Entrant *entrant = config->entrants->pdata[i];
    if (!entrant->is_sandboxed)
      continue;
    if (paths == NULL)
      paths = list_private_paths(config);
    if (!prepare_sandbox(entrant, paths, error))
      return FALSE;
    last = entrant->spec.launch.sandbox;
  }
  return last == NULL || bubblewrap_check(last, error);
}
