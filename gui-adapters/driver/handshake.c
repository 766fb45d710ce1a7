#include "driver/handshake.h"

#include "options/options.h"

#define MAX_LINE_LENGTH 4096

static void setting_free(gpointer data) {
  Setting *setting = data;
  g_free(setting->name);
  g_free(setting->value);
  g_free(setting);
}

GPtrArray *settings_new(void) {
  return g_ptr_array_new_with_free_func(setting_free);
}

void settings_add(GPtrArray *settings, const char *name, const char *value, gboolean optional) {
  for (guint i = settings->len; i-- > 0;)
    if (g_ascii_strcasecmp(((Setting *)settings->pdata[i])->name, name) == 0)
      g_ptr_array_remove_index(settings, i);
  Setting *setting = g_new(Setting, 1);
  *setting = (Setting){g_strdup(name), g_strdup(value), optional};
  g_ptr_array_add(settings, setting);
}

typedef struct {
  char *name; /* As the engine spells it. */
  char *rest; /* The rest of its line, after the word `type`. */
} ListedOption;

static void listed_option_free(gpointer data) {
  ListedOption *listed = data;
  g_free(listed->name);
  g_free(listed->rest);
  g_free(listed);
}

void handshake_init(Handshake *handshake) {
  *handshake = (Handshake){
      .options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, listed_option_free)};
}

void handshake_clear(Handshake *handshake) {
  g_clear_pointer(&handshake->name, g_free);
  g_clear_pointer(&handshake->options, g_hash_table_unref);
}

void handshake_read_line(Handshake *handshake, const char *line) {
  Word kind, word;
  if (!word_next(&line, &kind) || !word_next(&line, &word))
    return;
  /* An option's default can be long, as a subtraction set is, and the option must still count. */
  g_autofree char *shortened = NULL;
  if (strlen(line) > MAX_LINE_LENGTH) {
    if (!word_is(kind, "option"))
      return;
    line = shortened = text_printable(word_of(line), MAX_LINE_LENGTH);
  }
  if (word_is(kind, "id") && word_is(word, "author") && *text_skip_blanks(line) != '\0')
    handshake->has_author = TRUE;
  if (!word_is(word, "name"))
    return;
  if (word_is(kind, "id")) {
    g_free(handshake->name);
    handshake->name = text_printable(word_trimmed(line), 100);
  } else if (word_is(kind, "option") &&
             g_hash_table_size(handshake->options) < HANDSHAKE_MAX_OPTIONS) {
    GString *name = g_string_new(NULL);
    while (word_next(&line, &word) && !word_is(word, "type"))
      g_string_append_printf(name, "%s%.*s", name->len > 0 ? " " : "", (int)word.length, word.text);
    ListedOption *listed = g_new(ListedOption, 1);
    *listed = (ListedOption){g_string_free(name, FALSE), g_strdup(line)};
    g_hash_table_insert(handshake->options, g_ascii_strdown(listed->name, -1), listed);
  }
}

static const ListedOption *find_option(const Handshake *handshake, const char *option) {
  g_autofree char *key = g_ascii_strdown(option, -1);
  return g_hash_table_lookup(handshake->options, key);
}

gboolean handshake_has_option(const Handshake *handshake, const char *option) {
  return find_option(handshake, option) != NULL;
}

/* Returns the word that follows `key`, such as "default" or "min", or an empty word. */
static Word option_attribute(const ListedOption *listed, const char *key) {
  Word word;
  const char *text = listed->rest;
  while (word_next(&text, &word) && !word_is(word, key)) {
  }
  word_next(&text, &word);
  return word;
}

static gboolean add_setoption(const Handshake *handshake, Setting setting, GStrvBuilder *commands,
                              GError **error) {
  const ListedOption *listed = find_option(handshake, setting.name);
  if (listed == NULL)
    return setting.optional ||
           engine_error(error, "does not list the option %s", QUOTED(word_of(setting.name)));
  const char *rest = listed->rest;
  Word type;
  word_next(&rest, &type);
  if (word_is(type, "button")) {
    g_autofree char *press = g_strconcat("setoption name ", listed->name, NULL);
    if (setting.value == NULL || !word_is(word_of(setting.value), "false"))
      g_strv_builder_add(commands, press);
    return TRUE;
  }
  if (setting.value == NULL)
    return engine_error(error, "needs a value for the option %s, which is not a button",
                        QUOTED(word_of(setting.name)));
  double value, min, max;
  if (!setting.optional && word_is(type, "spin") &&
      word_to_decimal(option_attribute(listed, "min"), &min) &&
      word_to_decimal(option_attribute(listed, "max"), &max) &&
      (!word_to_decimal(word_of(setting.value), &value) || value < min || value > max))
    return engine_error(error, "takes %.0f to %.0f for the option %s, not %s", min, max,
                        QUOTED(word_of(setting.name)), QUOTED(word_of(setting.value)));
  g_autofree char *command = g_strdup_printf("setoption name %s value %s", listed->name,
                                             *setting.value != '\0' ? setting.value : "<empty>");
  g_strv_builder_add(commands, command);
  return TRUE;
}

static gboolean has_other_default(const Handshake *handshake, const Option *option,
                                  const char *value) {
  const ListedOption *listed = find_option(handshake, option->name);
  return listed != NULL && !word_is(option_attribute(listed, "default"), value);
}

const char *handshake_find_conflicting_default(const Handshake *handshake, const Rules *rules) {
  for (const Option *option = option_table; option->name != NULL; option++) {
    g_autofree char *value = option_get(option, &(Options){.rules = *rules});
    if (option->group == OPTIONS_RULES &&
        has_other_default(handshake, option, option->default_value) &&
        has_other_default(handshake, option, value))
      return option->name;
  }
  return NULL;
}

GStrv handshake_setup_commands(const Handshake *handshake, const Rules *rules,
                               gboolean are_rules_optional, const GPtrArray *settings,
                               GError **error) {
  g_autoptr(GStrvBuilder) commands = g_strv_builder_new();
  Options wanted = {.rules = *rules};
  for (const Option *option = option_table; option->name != NULL; option++) {
    if (option->group != OPTIONS_RULES)
      continue;
    /* An engine is taken to play plain Nim unless it lists another default, so a simple bot needs
     * no options at all. */
    g_autofree char *value = option_get(option, &wanted);
    gboolean already_set =
        g_str_equal(value, option->default_value) && !has_other_default(handshake, option, value);
    if (!already_set &&
        !add_setoption(handshake, (Setting){(char *)option->name, value, are_rules_optional},
                       commands, error))
      return NULL;
  }
  for (guint i = 0; i < settings->len; i++)
    if (!add_setoption(handshake, *(const Setting *)settings->pdata[i], commands, error))
      return NULL;
  return g_strv_builder_end(commands);
}
