#include "match/html/public-text.h"

#define MAX_REASON_BYTES 300

/* What follows one of these tells of the organizer's machine or command line. */
static const char *const last_public_words[] = {
    "could not start",          "could not be reached",     "closed the connection",
    "refused an option",        "does not list the option", "for the option",
    "has no sandbox to run in",
};

static void cut_details(char *text) {
  /* This quotes the standard error of a sandbox. */
  char *quotation = strstr(text, " (bwrap: ");
  if (quotation != NULL)
    *quotation = '\0';
  for (gsize i = 0; i < G_N_ELEMENTS(last_public_words); i++) {
    char *found = strstr(text, last_public_words[i]);
    if (found != NULL)
      found[strlen(last_public_words[i])] = '\0';
  }
}

/* A slash between digits belongs to a position such as 3/4/5, and one after "<" to markup. */
static gboolean looks_like_path(const char *text, gsize length) {
  for (gsize i = 0; i < length; i++) {
    gboolean is_harmless =
        i > 0 &&
        (text[i - 1] == '<' || (g_ascii_isdigit(text[i - 1]) && g_ascii_isdigit(text[i + 1])));
    if ((text[i] == '/' || text[i] == '\\') && !is_harmless)
      return TRUE;
  }
  return FALSE;
}

/* The length of the blank, word or quotation at `text`. A path in quotes may hold blanks. */
static gsize token_length(const char *text) {
  if (*text != '\'' && *text != '"')
    return MAX(strcspn(text, " "), 1);
  const char *end = strchr(text + 1, *text);
  return end != NULL ? (gsize)(end - text) + 1 : strlen(text);
}

char *public_reason(const char *reason) {
  g_autofree char *line =
      text_printable((Word){.text = reason, .length = strcspn(reason, "\n")}, MAX_REASON_BYTES);
  cut_details(line);
  GString *out = g_string_new(NULL);
  for (const char *at = line; *at != '\0'; at += token_length(at)) {
    if (looks_like_path(at, token_length(at)))
      text_append(out, "[path]");
    else
      text_append_length(out, at, token_length(at));
  }
  return g_string_free(out, FALSE);
}

GStrv public_names(const GPtrArray *all_stats) {
  /* The group is the path's last folder. Only a path in quotes may hold blanks. */
  g_autoptr(GRegex) folders = g_regex_new(
      "(?|(?<=')/(?:[^']*/)?([^'/]+/)|(?<=[ =:])/(?!/)(?:\\S*/)?([^\\s/]+/))", 0, 0, NULL);
  guint count = all_stats->len;
  EntrantStats **entrants = (EntrantStats **)all_stats->pdata;
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GStrv names = g_new0(char *, count + 1);
  for (guint i = 0; i < count; i++) {
    names[i] = g_regex_replace(folders, entrants[i]->printable_name, -1, 0, "", 0, NULL);
    if (!g_hash_table_add(seen, g_strdup(names[i])))
      g_hash_table_add(shared, g_strdup(names[i]));
  }
  g_hash_table_remove_all(seen);
  for (guint i = 0; i < count; i++) {
    const char *kept = g_hash_table_contains(shared, names[i]) ? "\\1" : "";
    g_autofree char *stem =
        g_regex_replace(folders, entrants[i]->printable_name, -1, 0, kept, 0, NULL);
    text_replace(&names[i], stem);
    for (guint copy = 2; !g_hash_table_add(seen, g_strdup(names[i])); copy++) {
      g_free(names[i]);
      names[i] = g_strdup_printf("%s (%u)", stem, copy);
    }
  }
  return names;
}
