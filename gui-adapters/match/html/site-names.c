#include "match/html/site-names.h"

#include "match/rating/standings.h"

/* Capitalized words and small numbers, as in "Ada O'Neil" or "Team 12". */
#define PROPER_WORD "(\\p{Lu}\\p{Ll}{0,15}\\.?|\\p{Lo}{1,16})"
#define PROPER_NAME "^" PROPER_WORD "((,? |['’-])(" PROPER_WORD "|\\d{1,3}))*$"
/* A flag, an assignment or a path. */
#define SIGN_OF_COMMAND "\\s--?\\w|=|[\\s:]\\S*/|^/"
#define COPY_NUMBER " \\(\\d+\\)$"

static gboolean matches(const char *pattern, const char *name) {
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  return g_regex_match_simple(pattern, valid, 0, 0);
}

static void add_name(SiteNames *names, const char *name, gboolean is_command) {
  g_hash_table_insert(names->is_command, g_strdup(name), GINT_TO_POINTER(is_command));
}

void site_names_init(SiteNames *names, const Config *config) {
  names->is_command = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < config->entrants->len; i++) {
    const Entrant *entrant = config->entrants->pdata[i];
    add_name(names, entrant->name, !entrant->has_explicit_name);
  }
}

void site_names_clear(SiteNames *names) {
  g_hash_table_unref(names->is_command);
}

/* Our own programs name engines after their commands, so there a name is kept only if it is plainly
 * none. Other managers use the names that engines give themselves. */
static gboolean may_be_command(const Record *record, Side side, const char *name) {
  g_auto(GStrv) sources = g_strsplit(record_tag(record, TAG_NAMED_BY), " ", 2);
  if (g_strv_length(sources) == 2)
    return !g_str_equal(sources[side], NAMED_BY_USER);
  gboolean is_ours = record->tags[TAG_TOURNAMENT]->len > 0 ||
                     g_str_equal(record_tag(record, TAG_SITE), RECORD_SITE) ||
                     g_str_equal(record_tag(record, TAG_EVENT), RECORD_CASUAL_EVENT);
  return is_ours ? !matches(PROPER_NAME, name) : matches(SIGN_OF_COMMAND, name);
}

void site_names_add_game(SiteNames *names, const Record *record) {
  for (Side side = SIDE_P1; side <= SIDE_P2; side++) {
    const char *name = record_tag(record, side == SIDE_P1 ? TAG_WHITE : TAG_BLACK);
    if (!g_hash_table_contains(names->is_command, name))
      add_name(names, name, may_be_command(record, side, name));
  }
}

void site_names_add_skipped(SiteNames *names, const char *name) {
  if (!g_hash_table_contains(names->is_command, name))
    add_name(names, name, !matches(PROPER_NAME, name));
}

/* Returns the first word without the folders of an absolute path, or the value of an assignment. */
static char *program_of(const char *command) {
  g_autofree char *word = g_strndup(command, 1 + strcspn(command + 1, " \t="));
  char *path = *word == '/' ? word : strstr(word, ":/");
  if (path != NULL) {
    const char *last = strrchr(word, '/') + 1;
    memmove(path + (*path == ':'), last, strlen(last) + 1);
  }
  return g_strdup(*word != '\0' ? word : "?");
}

/* Whether some of a name that was met is kept from the site. */
static gboolean site_names_is_private(const SiteNames *names, const char *name) {
  if (g_hash_table_lookup(names->is_command, name) == NULL || *name == '\0')
    return FALSE;
  g_autofree char *program = program_of(name);
  if (!g_str_has_prefix(name, program))
    return TRUE;
  const char *rest = name + strlen(program);
  return *rest != '\0' && !matches("^" COPY_NUMBER, rest);
}

GHashTable *site_names_publish(const SiteNames *names) {
  GHashTable *published = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GList) all =
      g_list_sort(g_hash_table_get_keys(names->is_command), (GCompareFunc)g_strcmp0);
  /* Those that are shown whole choose first, so that they keep their names. */
  for (gboolean is_private = FALSE; is_private <= TRUE; is_private++) {
    for (const GList *link = all; link != NULL; link = link->next) {
      if (site_names_is_private(names, link->data) != is_private)
        continue;
      g_autofree char *shown = is_private ? program_of(link->data) : g_strdup(link->data);
      g_autofree char *stem = text_printable(word_of(shown), MAX_PRINTED_NAME_BYTES);
      char *name = g_strdup(stem);
      for (guint copy = 2; g_hash_table_contains(taken, name); copy++) {
        g_free(name);
        name = g_strdup_printf("%s (%u)", stem, copy);
      }
      g_hash_table_add(taken, name);
      g_hash_table_insert(published, link->data, name);
    }
  }
  return published;
}
