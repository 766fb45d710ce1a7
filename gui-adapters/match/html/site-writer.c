#include "match/html/site-writer.h"

#include <errno.h>
#include <gio/gio.h>
#include <unistd.h>

#include "match/html/replay.h"
#include "match/html/site-folder.h"
#include "match/html/summary.h"
#include "match/store/folder.h"

#define PARTS_FOLDER "bouton-site"
#define RESULTS_FILE PARTS_FOLDER "/results.js"
/* An open page polls this small file, which changes whenever the results do. */
#define STAMP_FILE PARTS_FOLDER "/stamp.js"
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
      "games.js", "standings.js", "entrant.js", "replay.js", "place.js", "site.js"}},
    {"index.html", MARKUP_MARK, {"index.html"}},
};

static gboolean make_writable_folder(const char *path, GError **error) {
  if (!make_folder(path, error))
    return FALSE;
  int failure = access(path, W_OK) == 0 ? 0 : errno;
  return failure == 0 || bouton_error(error, bouton_error_from_errno(failure),
                                      "cannot write in %s: %s", path, g_strerror(failure));
}

gboolean site_writer_check(const SiteWriter *writer, GError **error) {
  for (gsize i = 0; i < G_N_ELEMENTS(fixed_files); i++)
    if (!site_folder_check(writer->folder, fixed_files[i].name, error))
      return FALSE;
  g_autofree char *parts = g_build_filename(writer->folder, PARTS_FOLDER, NULL);
  return site_folder_check(writer->folder, RESULTS_FILE, error) &&
         site_folder_check(writer->folder, STAMP_FILE, error) &&
         make_writable_folder(writer->folder, error) && make_writable_folder(parts, error);
}

void site_writer_clear(SiteWriter *writer) {
  g_clear_pointer(&writer->replay_files, g_hash_table_unref);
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

static char *digest_of(const GString *text) {
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text->str, -1);
  return g_strndup(digest, 16);
}

/* Returns the file's name, or NULL. A file is named by its contents, so that a browser's cache can
 * never pair the results of one run with the replays of another. */
static char *write_replay_file(const char *parts, KeptGame *const *games, guint count,
                               Grader *grader, GError **error) {
  g_autoptr(GString) text = g_string_new(CODE_MARK "document.currentScript.replays = ");
  JsonWriter json = {.out = text};
  json_begin_array(&json);
  for (guint i = 0; i < count; i++)
    replay_write_game(&json, games[i], grader);
  json_end_array(&json);
  text_append(text, ";\n");
  g_autofree char *digest = digest_of(text);
  g_autofree char *name = g_strconcat(REPLAYS_PREFIX, digest, ".js", NULL);
  return site_folder_write(parts, name, text, error) ? g_steal_pointer(&name) : NULL;
}

/* Returns a new copy of the name of the file that already holds these games, or NULL. */
static char *find_replay_file(const SiteWriter *writer, const char *parts, const char *serials) {
  const char *name =
      writer->replay_files != NULL ? g_hash_table_lookup(writer->replay_files, serials) : NULL;
  g_autofree char *path = g_build_filename(parts, name, NULL);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_strdup(name) : NULL;
}

/* Adds the files' names to `names`, which borrows them from the writer. */
static gboolean write_replays(SiteWriter *writer, const char *parts, const GPtrArray *all_games,
                              GPtrArray *names, GError **error) {
  g_auto(Grader) grader = {0};
  g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  for (guint first = 0; first < all_games->len; first += GAMES_PER_FILE) {
    KeptGame *const *games = (KeptGame *const *)all_games->pdata + first;
    guint count = MIN(GAMES_PER_FILE, all_games->len - first);
    g_autoptr(GString) serials = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
      text_append_number(g_string_append_c(serials, ' '), games[i]->serial);
    char *name = find_replay_file(writer, parts, serials->str);
    if (name == NULL)
      name = write_replay_file(parts, games, count, &grader, error);
    if (name == NULL)
      return FALSE;
    g_hash_table_insert(files, g_strdup(serials->str), name);
    g_ptr_array_add(names, name);
  }
  site_writer_clear(writer);
  writer->replay_files = g_steal_pointer(&files);
  return TRUE;
}

static gboolean write_results(const char *folder, const Snapshot *snapshot,
                              const GPtrArray *replay_files, GError **error) {
  g_autoptr(GString) results = g_string_new(CODE_MARK "document.currentScript.results = ");
  summary_write(snapshot, replay_files, results);
  g_autofree char *digest = digest_of(results);
  g_autoptr(GString) stamp = g_string_new(NULL);
  g_string_printf(stamp, "document.currentScript.stamp = \"%s\";\n", digest);
  g_string_append_printf(results, ";\n%s", stamp->str);
  return site_folder_write(folder, RESULTS_FILE, results, error) &&
         site_folder_write(folder, STAMP_FILE, g_string_prepend(stamp, CODE_MARK), error);
}

gboolean site_writer_write(SiteWriter *writer, Snapshot *snapshot, GError **error) {
  snapshot_arrange(snapshot);
  gboolean needs_fixed_files = writer->replay_files == NULL || !snapshot->is_running;
  g_autofree char *parts = g_build_filename(writer->folder, PARTS_FOLDER, NULL);
  g_autoptr(GPtrArray) replay_files = g_ptr_array_new();
  /* The old replays go last, so that the site still works if we are stopped on the way. */
  return make_folder(parts, error) &&
         write_replays(writer, parts, snapshot->games, replay_files, error) &&
         write_results(writer->folder, snapshot, replay_files, error) &&
         (!needs_fixed_files || write_fixed_files(writer->folder, error)) &&
         site_folder_remove_stale(parts, REPLAYS_PREFIX, replay_files, error);
}
