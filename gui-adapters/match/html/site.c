#include "match/html/site.h"

#include <errno.h>
#include <gio/gio.h>
#include <unistd.h>

#include "match/html/replay.h"
#include "match/html/site-folder.h"
#include "match/html/summary.h"
#include "match/store/folder.h"

#define PARTS_FOLDER "bouton-site"
#define RESULTS_FILE PARTS_FOLDER "/results.js"
#define REPLAYS_PREFIX "replays-"
#define CODE_MARK "/* " SITE_MARK " */\n"
#define MARKUP_MARK "<!-- " SITE_MARK " -->\n"

/* A file that is the same in every site. It is made of files in site.gresource.xml. */
typedef struct {
  const char *name, *heading;
  const char *sources[16];
} FixedFile;

/* A module comes after those that it imports. The page comes last, when all that it needs is there.
 */
static const FixedFile fixed_files[] = {
    {PARTS_FOLDER "/icon.svg", MARKUP_MARK, {"icon.svg"}},
    {PARTS_FOLDER "/site.css", CODE_MARK, {"style.css", "board.css", "site.css"}},
    {PARTS_FOLDER "/site.js",
     CODE_MARK "\"use strict\";\n",
     {"dom.js", "layout.js", "drawing.js", "strip.js", "parts.js", "charts.js", "step.js",
      "games.js", "standings.js", "entrant.js", "replay.js", "site.js"}},
    {"index.html", MARKUP_MARK, {"index.html"}},
};

static gboolean make_writable_folder(const char *path, GError **error) {
  if (!make_folder(path, error))
    return FALSE;
  int failure = access(path, W_OK) == 0 ? 0 : errno;
  return failure == 0 || bouton_error(error, bouton_error_from_errno(failure),
                                      "cannot write in %s: %s", path, g_strerror(failure));
}

gboolean site_init(Site *site, const Config *config, Loader *loader, GError **error) {
  site->folder = config->html_folder;
  if (site->folder == NULL)
    return TRUE;
  collector_init(&site->collector, loader, &config->sprt, config->event);
  loader_add_observer(loader, collector_add, &site->collector);
  if (*site->folder == '\0')
    return input_error(error, "-html needs the name of a folder");
  /* Whatever would stop the site from being written should show now, not after hours of play. */
  for (gsize i = 0; i < G_N_ELEMENTS(fixed_files); i++)
    if (!site_folder_check(site->folder, fixed_files[i].name, error))
      return FALSE;
  g_autofree char *parts = g_build_filename(site->folder, PARTS_FOLDER, NULL);
  return site_folder_check(site->folder, RESULTS_FILE, error) &&
         make_writable_folder(site->folder, error) && make_writable_folder(parts, error);
}

void site_clear(Site *site) {
  if (site->folder != NULL)
    collector_clear(&site->collector);
}

/* Appends a source without its imports and exports, each of which must begin a line. The joined
 * modules share one scope, so their top-level names must all differ. */
static void append_source(const char *name, GString *out) {
  g_autofree char *path = g_strconcat("/site/", name, NULL);
  g_autoptr(GBytes) source = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_assert(source != NULL);
  g_autoptr(GRegex) linkage = g_regex_new("^(import [^;]*;\n|export )", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *text =
      g_regex_replace_literal(linkage, g_bytes_get_data(source, NULL), -1, 0, "", 0, NULL);
  text_append(out, text);
}

static gboolean write_fixed_files(const char *folder, GError **error) {
  for (gsize i = 0; i < G_N_ELEMENTS(fixed_files); i++) {
    g_autoptr(GString) text = g_string_new(fixed_files[i].heading);
    for (const char *const *source = fixed_files[i].sources; *source != NULL; source++)
      append_source(*source, text);
    if (!site_folder_write(folder, fixed_files[i].name, text, error))
      return FALSE;
  }
  return TRUE;
}

/* Adds the files' names to `names`. A file is named by its contents, so that a browser's cache can
 * never pair the results of one run with the replays of another. */
static gboolean write_replays(const char *parts, const GPtrArray *games, GPtrArray *names,
                              GError **error) {
  g_auto(Grader) grader = {0};
  for (guint first = 0; first < games->len; first += GAMES_PER_FILE) {
    g_autoptr(GString) text = g_string_new(CODE_MARK "document.currentScript.replays = ");
    JsonWriter json = {.out = text};
    json_begin_array(&json);
    for (guint i = first; i < MIN(first + GAMES_PER_FILE, games->len); i++)
      replay_write_game(&json, games->pdata[i], &grader);
    json_end_array(&json);
    text_append(text, ";\n");
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text->str, -1);
    char *name = g_strdup_printf(REPLAYS_PREFIX "%.16s.js", digest);
    g_ptr_array_add(names, name);
    if (!site_folder_write(parts, name, text, error))
      return FALSE;
  }
  return TRUE;
}

gboolean site_write(const Site *site, GError **error) {
  if (site->folder == NULL)
    return TRUE;
  g_autofree char *parts = g_build_filename(site->folder, PARTS_FOLDER, NULL);
  g_autoptr(GPtrArray) games = collector_list_games(&site->collector);
  g_autoptr(GPtrArray) replay_files = g_ptr_array_new_with_free_func(g_free);
  if (!make_folder(parts, error) || !write_replays(parts, games, replay_files, error))
    return FALSE;
  g_autoptr(GString) results = g_string_new(CODE_MARK "document.currentScript.results = ");
  summary_write(&site->collector, games, replay_files, results);
  text_append(results, ";\n");
  /* The old replays go last, so that the site still works if we are stopped on the way. */
  return site_folder_write(site->folder, RESULTS_FILE, results, error) &&
         write_fixed_files(site->folder, error) &&
         site_folder_remove_stale(parts, REPLAYS_PREFIX, replay_files, error);
}
