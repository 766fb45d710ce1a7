#include "match/report/feedback.h"

#include <errno.h>

#include "match/report/results.h"

#define HEADING "Feedback for "
#define EXCHANGE_HEADING "\nThe first exchange that failed (> to it, < from it):\n"

gboolean feedback_prepare(const Config *config, GError **error) {
  return config->feedback == NULL || g_mkdir_with_parents(config->feedback, 0777) == 0 ||
         input_error(error, "cannot make the folder %s: %s", config->feedback, g_strerror(errno));
}

static void write_player(const Player *player, const Config *config, GString *out) {
  g_string_append_printf(out, "\nIt won %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " games.\n",
                         player->wins, player->wins + player->losses);
  if (player->won_positions > 0)
    g_string_append_printf(out,
                           "It kept the win in %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                           " won positions (%.1f%%).\n",
                           player->kept_wins, player->won_positions, results_percent(player));
  for (Termination termination = 0; termination < N_TERMINATIONS; termination++)
    if (player->forfeits[termination] > 0)
      g_string_append_printf(out, "Games lost as \"%s\": %" G_GUINT64_FORMAT "\n",
                             termination_names[termination], player->forfeits[termination]);
  results_write_mistake(player, config, out);
  if (player->first_forfeit != NULL)
    g_string_append_printf(out, "\nIts first forfeit: %s\n", player->first_forfeit);
}

static void write_member(Member *member, GString *out) {
  member_retire(member);
  if (member->broken != NULL)
    g_string_append_printf(out, "\nIt could not take part: it %s.\n", member->broken);
  if (member->exchange != NULL)
    g_string_append_printf(out, EXCHANGE_HEADING "%s", member->exchange);
  if (member->errors != NULL)
    g_string_append_printf(out, "\nThe end of its standard error:\n%s", member->errors);
}

/* A name may not choose a path, nor take the file of another engine or of anything else. */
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

/* The exchange of an earlier run is not in the PGN, so it is carried over. */
static void keep_old_exchange(const char *path, GString *text) {
  g_autofree char *old = NULL;
  if (strstr(text->str, EXCHANGE_HEADING) == NULL && g_file_get_contents(path, &old, NULL, NULL) &&
      strstr(old, EXCHANGE_HEADING) != NULL)
    text_append(text, strstr(old, EXCHANGE_HEADING));
}

gboolean feedback_write(const Config *config, const Standings *standings, Roster *roster,
                        GError **error) {
  guint count = roster != NULL ? config->entrants->len : standings->players->len;
  for (guint i = 0; config->feedback != NULL && i < count; i++) {
    Member *member = roster != NULL ? &roster->members[i] : NULL;
    const Player *player = member != NULL ? standings_find(standings, member->entrant->name)
                                          : standings->players->pdata[i];
    const char *name = member != NULL ? member->entrant->name : player->shown;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, HEADING "%s\n", name);
    g_autofree char *path = choose_path(config->feedback, name, text->str);
    if (player != NULL)
      write_player(player, config, text);
    if (member != NULL)
      write_member(member, text);
    if (player != NULL && player->first_forfeit != NULL && (member == NULL || config->resume))
      keep_old_exchange(path, text);
    if (!g_file_set_contents_full(path, text->str, (gssize)text->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT, 0666, error))
      return FALSE;
  }
  return TRUE;
}
