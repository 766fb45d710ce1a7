#include "match/config/entrant-words.h"

#include "match/config/entrant-table.h"
#include "match/config/foreign.h"

static gboolean is_entrant_word(const char *word) {
  Word key;
  const char *value;
  return word != NULL && (split_key_value(word, &key, &value) || entrant_is_bare_word(word) ||
                          foreign_is_key("engine", word));
}

gboolean entrant_words_read(Parser *parser, GStrvBuilder *words, GError **error) {
  if (!is_entrant_word(parser_peek(parser)))
    return input_error(error, "-%s needs words like %s", parser->flag,
                       g_str_equal(parser->flag, "each") ? "tc=1+0.01" : "cmd=./my-bot");
  Remarks *remarks = &parser->config->remarks;
  const char *word;
  while (is_entrant_word(parser_peek(parser)) && parser_next_value(parser, &word, NULL)) {
    g_autoptr(GError) refusal = NULL;
    if (!foreign_read_key("engine", word, remarks) && entrant_check_word(word, &refusal))
      g_strv_builder_add(words, word);
    remarks_take_error(remarks, &refusal);
  }
  return TRUE;
}

GStrv entrant_words_of_command(const char *command) {
  GStrv words = g_new0(char *, 2);
  words[0] = g_strconcat("cmd=", command, NULL);
  return words;
}

/* A line holds the words of -engine if it begins with KEY=VALUE, perhaps in quotes. Any other line
 * is a command. Returns NULL if a quote is not closed. */
static GStrv words_of_line(const char *line) {
  Word key;
  const char *value;
  if (g_str_has_prefix(line, "-engine "))
    line = text_skip_blanks(line + strlen("-engine "));
  if (!split_key_value(line + strspn(line, "\"'"), &key, &value))
    return entrant_words_of_command(line);
  GStrv words = NULL;
  g_shell_parse_argv(line, NULL, &words, NULL);
  return words;
}

/* Where the entrants of a file go. */
typedef struct {
  GPtrArray *engine_words;
  Remarks *remarks;
} EntrantList;

/* Adds the words of one line or row. They are checked now by building an entrant and discarding it,
 * so that an error can name the line. The command and sandbox= may yet come from -each, so
 * placeholders are supplied. */
static gboolean add_words(GStrv all_words, gpointer data, GError **error) {
  const EntrantList *list = data;
  if (list->engine_words->len >= MAX_ENTRANTS)
    return limit_error(error, "a tournament needs 2 to %d engines", MAX_ENTRANTS);
  g_autoptr(GStrvBuilder) ours = g_strv_builder_new();
  for (GStrv word = all_words; *word != NULL; word++)
    if (!foreign_read_key("engine", *word, list->remarks))
      g_strv_builder_add(ours, *word);
  GStrv words = g_strv_builder_end(ours);
  g_ptr_array_add(list->engine_words, words);
  Entrant *entrant = entrant_new((char *[]){"cmd=x", "sandbox=off", NULL}, words, error);
  if (entrant == NULL)
    return FALSE;
  entrant_free(entrant);
  return TRUE;
}

static gboolean add_line(const char *line, EntrantList *list, GError **error) {
  g_auto(GStrv) words = words_of_line(line);
  return words != NULL ? add_words(words, list, error)
                       : input_error(error, "it has an unclosed quote");
}

gboolean entrant_words_of_file(const char *path, GPtrArray *engine_words, Remarks *remarks,
                               GError **error) {
  g_auto(TextFile) file;
  if (!text_file_open(&file, path, error))
    return FALSE;
  EntrantList list = {engine_words, remarks};
  if (entrant_table_is_named(path))
    return entrant_table_read(&file, add_words, &list, error);
  g_autoptr(GString) text = g_string_new(NULL);
  for (Line line; text_file_next(&file, &line, error);) {
    line_decode(&line, text_clear(text));
    const char *entry = g_strstrip(text->str);
    if (!line.too_long && (*entry == '\0' || *entry == '#'))
      continue;
    gboolean ok =
        line.too_long ? limit_error(error, "it is too long") : add_line(entry, &list, error);
    if (!ok) {
      g_prefix_error(error, "%s, line %" G_GUINT64_FORMAT ": ", file.name, line.number);
      return FALSE;
    }
  }
  return *error == NULL;
}

/* Returns a name that is the same for all the words that set the same thing. */
static char *setting_of(const char *word) {
  if (g_str_has_prefix(word, "st="))
    return g_strdup("tc");
  if (g_str_has_prefix(word, "plies="))
    return g_strdup("depth");
  return g_ascii_strdown(word, (gssize)strcspn(word, "="));
}

/* Maps each setting to the last of `words` that sets it. */
static GHashTable *index_by_setting(GStrv words) {
  GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (GStrv word = words; *word != NULL; word++)
    if (!entrant_word_accumulates(*word))
      g_hash_table_insert(index, setting_of(*word), *word);
  return index;
}

/* Whether two words for one setting agree. The "=" is kept, so that a button is not an empty value.
 */
static gboolean have_same_value(const char *word, const char *other) {
  return g_str_equal(word + strcspn(word, "="), other + strcspn(other, "=")) &&
         g_str_has_prefix(word, "st=") == g_str_has_prefix(other, "st=");
}

void entrant_words_warn_of_overrides(GStrv shared, GStrv own, Remarks *remarks) {
  g_autoptr(GHashTable) of_each = index_by_setting(shared), of_engine = index_by_setting(own);
  for (GStrv word = own; *word != NULL; word++) {
    g_autofree char *setting = setting_of(*word);
    const char *dropped = g_hash_table_lookup(of_each, setting);
    if (dropped != NULL && g_hash_table_lookup(of_engine, setting) == *word &&
        !have_same_value(*word, dropped))
      remarks_note(remarks,
                   "-engine %s overrides -each %s; in fastchess and cutechess, -each would win",
                   QUOTED(word_of(*word)), QUOTED(word_of(dropped)));
  }
}
