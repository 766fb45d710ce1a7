#include "match/store/versions.h"

#include "match/rating/standings.h"

#define LINE_START "%Files "

void versions_init(Versions *versions) {
  versions->by_name =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
}

void versions_clear(Versions *versions) {
  g_hash_table_unref(versions->by_name);
}

static GHashTable *find_digests(const Versions *versions, const char *name) {
  g_autofree char *key = entrant_name_as_stored(name);
  return g_hash_table_lookup(versions->by_name, key);
}

static void set_digest(Versions *versions, const char *shard, const char *name,
                       const char *digest) {
  /* Nearly every game repeats what is known already. */
  GHashTable *digests = g_hash_table_lookup(versions->by_name, name);
  if (digests != NULL && g_strcmp0(g_hash_table_lookup(digests, shard), digest) == 0 &&
      (*shard != '\0' || g_hash_table_size(digests) == 1))
    return;
  digests = find_digests(versions, name);
  if (digests == NULL) {
    digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(versions->by_name, entrant_name_as_stored(name), digests);
  }
  if (*shard == '\0')
    g_hash_table_remove_all(digests);
  g_hash_table_insert(digests, g_strdup(shard), g_strdup(digest));
}

void versions_add_game(Versions *versions, const Record *record) {
  static const Tag tags[][2] = {{TAG_WHITE, TAG_WHITE_FILES}, {TAG_BLACK, TAG_BLACK_FILES}};
  for (Side side = SIDE_P1; side <= SIDE_P2; side++)
    if (record->tags[tags[side][1]]->len > 0)
      set_digest(versions, record_tag(record, TAG_SHARD), record_tag(record, tags[side][0]),
                 record_tag(record, tags[side][1]));
}

/* A torn line lacks a word or its last quote. */
void versions_add_line(Versions *versions, const char *line) {
  int n_words;
  g_auto(GStrv) words = NULL;
  if (*line == '%' && g_str_has_prefix(line, LINE_START) && g_utf8_validate(line, -1, NULL) &&
      g_shell_parse_argv(line, &n_words, &words, NULL) && n_words == 4)
    set_digest(versions, words[1], words[2], words[3]);
}

static GPtrArray *list_values(GHashTable *digests) {
  GPtrArray *values = g_ptr_array_new();
  if (digests == NULL)
    return values;
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, digests);
  for (gpointer digest; g_hash_table_iter_next(&iterator, NULL, &digest);)
    g_ptr_array_add(values, digest);
  return values;
}

static void write_choice(const char *name, const char *path, GString *out) {
  g_autofree char *word = shell_quote(name), *printable = text_printable(word_of(path), PATH_MAX);
  g_string_append_printf(out,
                         "%sthe files of %s have changed (%s); add -replay %s to play its games "
                         "again, or -keep %s to keep them",
                         out->len > 0 ? "\n  and " : "", name, printable, word, word);
}

gboolean versions_check_entrants(const Versions *versions, const Plan *plan,
                                 const gboolean *is_exempt, GError **error) {
  const Config *config = plan->config;
  g_autoptr(GString) choices = g_string_new(NULL);
  for (guint i = 0; i < config->entrants->len; i++) {
    if (is_exempt != NULL && is_exempt[i])
      continue;
    const Entrant *entrant = config->entrants->pdata[i];
    ProgramFiles *program = entrant_files_get(plan->files, i);
    g_autoptr(GPtrArray) digests = list_values(find_digests(versions, entrant->name));
    for (guint j = 0; j < digests->len; j++)
      program_files_compare(program, digests->pdata[j]);
    const char *path = program_files_find_changed(program);
    if (path != NULL && !config_keeps(config, entrant->name))
      write_choice(entrant->name, path, choices);
  }
  return choices->len == 0 || input_error(error, "%s", choices->str);
}

gboolean versions_check_shards(const Versions *versions, const Config *config, GError **error) {
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, versions->by_name);
  for (gpointer name, by_shard; g_hash_table_iter_next(&iterator, &name, &by_shard);) {
    g_autoptr(GPtrArray) digests = list_values(by_shard);
    if (program_digests_agree(digests) || config_keeps(config, name))
      continue;
    g_autofree char *printable = text_printable(word_of(name), MAX_PRINTED_NAME_BYTES);
    g_autofree char *word = shell_quote(printable);
    return input_error(error,
                       "the files of %s differed from shard to shard; add -keep %s to count its "
                       "games all the same, or " JOIN_SHARDS_HINT " with -replay %s",
                       printable, word, word);
  }
  return TRUE;
}

static void write_correction(const Config *config, const char *name, const char *digest,
                             GString *out) {
  g_autofree char *quoted = g_shell_quote(name);
  text_append(out, LINE_START "'");
  if (config->n_shards > 0)
    g_string_append_printf(out, "%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT, config->shard,
                           config->n_shards);
  g_string_append_printf(out, "' %s '%s'\n\n", quoted, digest);
}

void versions_write_corrections(const Versions *versions, const Plan *plan, GString *out) {
  for (guint i = 0; i < plan->config->entrants->len; i++) {
    const Entrant *entrant = plan->config->entrants->pdata[i];
    ProgramFiles *program = entrant_files_get(plan->files, i);
    program_files_drop_written(program);
    g_autoptr(GPtrArray) digests = list_values(find_digests(versions, entrant->name));
    gboolean is_outdated = FALSE;
    for (guint j = 0; j < digests->len; j++)
      is_outdated |= program_files_outdate(program, digests->pdata[j]);
    if (is_outdated)
      write_correction(plan->config, entrant->name, program_files_digest(program), out);
  }
}
