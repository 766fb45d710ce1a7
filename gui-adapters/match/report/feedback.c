#include "match/report/feedback.h"

#include "match/report/mistake.h"
#include "match/report/results.h"
#include "match/store/folder.h"

#define HEADING "Feedback for "
#define EXCHANGE_HEADING "\nThe first exchange that failed (> to it, < from it):\n"

gboolean feedback_prepare(const Config *config, GError **error) {
  return config->feedback_folder == NULL || make_folder(config->feedback_folder, error);
}

static void write_stats(const EntrantStats *stats, const Config *config, GString *out) {
  g_string_append_printf(out, "\nIt won %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " games.\n",
                         stats->wins, entrant_stats_games(stats));
  if (entrant_stats_withheld(stats) != NULL)
    g_string_append_printf(out, "It has no accuracy, as %s.\n", entrant_stats_withheld(stats));
  else if (stats->won_positions > 0)
    g_string_append_printf(out,
                           "It kept the win in %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                           " won positions (%.1f%%).\n",
                           stats->kept_wins, stats->won_positions, results_accuracy_percent(stats));
  if (stats->moves > 0)
    g_string_append_printf(out,
                           "Moves graded: %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                           ". Only a move in a position that is proven won is graded.\n",
                           stats->won_positions, stats->moves);
  for (Termination termination = 0; termination < N_TERMINATIONS; termination++)
    if (stats->forfeits[termination] > 0)
      g_string_append_printf(out, "Games lost as \"%s\": %" G_GUINT64_FORMAT "\n",
                             termination_names[termination], stats->forfeits[termination]);
  mistake_write(stats, config, FOR_AUTHOR, out);
  if (stats->first_forfeit != NULL)
    g_string_append_printf(out, "\nIts first forfeit: %s\n", stats->first_forfeit);
}

static void write_faults(const EntrantFaults *faults, GString *out) {
  if (faults->startup_error != NULL)
    g_string_append_printf(out, "\nIt could not take part: it %s.\n", faults->startup_error);
  if (faults->failed_exchange != NULL)
    g_string_append_printf(out, EXCHANGE_HEADING "%s", faults->failed_exchange);
  if (faults->stderr_tail != NULL)
    g_string_append_printf(out, "\nThe end of its standard error:\n%s", faults->stderr_tail);
}

/* Returns the path of an entrant's file. Unsafe characters in the name are replaced, so that it
 * cannot lead out of the folder. An existing file is reused only if it begins with `heading`, which
 * shows that it is this entrant's. Otherwise a number is added to the name. */
static char *choose_path(const char *folder, const char *name, const char *heading) {
  g_autoptr(GString) stem = g_string_new(NULL);
  for (const char *at = name; *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    gboolean safe = g_unichar_isalnum(c) || (stem->len > 0 && (c == '-' || c == '.'));
    g_string_append_unichar(stem, safe ? c : '_');
  }
  for (guint copy = 1;; copy++) {
    g_autofree char *path = copy == 1 ? g_strdup_printf("%s/%s.txt", folder, stem->str)
                                      : g_strdup_printf("%s/%s-%u.txt", folder, stem->str, copy);
    g_autofree char *old = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
        (g_file_get_contents(path, &old, NULL, NULL) && g_str_has_prefix(old, heading)))
      return g_steal_pointer(&path);
  }
}

/* The PGN does not hold the failed exchange of an earlier run. If `text` has no newer one, this
 * copies it from the file that is about to be replaced. */
static void keep_old_exchange(const char *path, GString *text) {
  g_autofree char *old = NULL;
  if (strstr(text->str, EXCHANGE_HEADING) == NULL && g_file_get_contents(path, &old, NULL, NULL) &&
      strstr(old, EXCHANGE_HEADING) != NULL)
    text_append(text, strstr(old, EXCHANGE_HEADING));
}

/* `stats` is NULL if the entrant has played no game, and `faults` is NULL in a report. */
static gboolean write_file(const Config *config, const char *name, const EntrantStats *stats,
                           const EntrantFaults *faults, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, HEADING "%s\n", name);
  g_autofree char *path = choose_path(config->feedback_folder, name, text->str);
  if (stats != NULL)
    write_stats(stats, config, text);
  if (faults != NULL)
    write_faults(faults, text);
  gboolean covers_earlier_run = faults == NULL || config->resume;
  if (covers_earlier_run && stats != NULL && stats->first_forfeit != NULL)
    keep_old_exchange(path, text);
  return g_file_set_contents_full(path, text->str, (gssize)text->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

/* Writes for those who have games but are not among the config's entrants: the withdrawn, or
 * everyone in a report. */
static gboolean write_for_unlisted(const Config *config, const Standings *standings,
                                   GError **error) {
  for (guint i = 0, index; i < standings->entrants->len; i++) {
    const EntrantStats *stats = standings->entrants->pdata[i];
    if ((config->report || !config_find_entrant(config, stats->name, &index)) &&
        !write_file(config, stats->printable_name, stats, NULL, error))
      return FALSE;
  }
  return TRUE;
}

gboolean feedback_write_for_match(const Config *config, const Standings *standings,
                                  const Roster *roster, GError **error) {
  if (config->feedback_folder == NULL)
    return TRUE;
  for (guint i = 0; i < config->entrants->len; i++) {
    const Entrant *entrant = config->entrants->pdata[i];
    if (!write_file(config, entrant->name, standings_find(standings, entrant->name),
                    &roster->faults[i], error))
      return FALSE;
  }
  return write_for_unlisted(config, standings, error);
}

gboolean feedback_write_for_report(const Config *config, const Standings *standings,
                                   GError **error) {
  return config->feedback_folder == NULL || write_for_unlisted(config, standings, error);
}
