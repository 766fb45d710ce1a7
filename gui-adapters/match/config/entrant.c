#include "match/config/entrant.h"

#include "io/text-file.h"
#include "options/options.h"

#define MAX_NAME_BYTES 100
#define DEFAULT_TIME_CONTROL "5+0.05"
#define DEFAULT_TIME_MARGIN (50 * G_TIME_SPAN_MILLISECOND)
#define OPTION_PREFIX "option."

/* An entrant whose words are being read. A later cmd= or args= replaces an earlier one, so they
 * are parsed only at the end. */
typedef struct {
  Entrant *entrant;
  const char *command, *arguments;
} EntrantBuilder;

gboolean split_key_value(const char *word, Word *key, const char **value) {
  *key = (Word){word, strcspn(word, "=")};
  *value = word + key->length + 1;
  gsize identifier_length = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
  return word[key->length] == '=' && key->length > 0 &&
         (identifier_length == key->length || g_str_has_prefix(word, OPTION_PREFIX));
}

gboolean entrant_is_bare_word(const char *word) {
  return g_str_equal(word, "debug") ||
         (g_str_has_prefix(word, OPTION_PREFIX) && strchr(word, '=') == NULL);
}

/* The two characters \n separate lines, as in cutechess. */
static void read_init_lines(Entrant *entrant, const char *value) {
  g_auto(GStrv) lines = g_regex_split_simple("\\\\n|[\r\n]", value, G_REGEX_RAW, 0);
  for (GStrv line = lines; *line != NULL; line++)
    if (**line != '\0')
      g_ptr_array_add(entrant->spec.init_lines, g_strdup(*line));
}

/* `value` is NULL for a button. */
static gboolean read_option(Entrant *entrant, Word key, const char *value, GError **error) {
  g_autofree char *name =
      g_strndup(key.text + strlen(OPTION_PREFIX), key.length - strlen(OPTION_PREFIX));
  const Option *ours = option_find(word_of(name), NULL);
  if (ours != NULL && ours->group == OPTIONS_RULES)
    return input_error(error, "the referee must know the rules too: give -%s in place of option.%s",
                       ours->flag, ours->name);
  if (strpbrk(key.text, "\r\n") != NULL)
    return input_error(error, "the option %s holds a line break", QUOTED(word_of(name)));
  if (entrant->spec.settings->len == HANDSHAKE_MAX_OPTIONS)
    return limit_error(error, "an engine takes at most %d options", HANDSHAKE_MAX_OPTIONS);
  settings_add(entrant->spec.settings, name, value, FALSE);
  return TRUE;
}

static gboolean read_restart(Entrant *entrant, Word value, GError **error) {
  entrant->restart_each_game = word_is(value, "on");
  return entrant->restart_each_game || word_is(value, "off") || word_is(value, "auto") ||
         input_error(error, "restart must be off or on, not %s", QUOTED(value));
}

/* read_word tries these keys last, so an unknown key is reported here. tc and st cancel each other.
 */
static gboolean read_time_control_key(TimeControl *control, Word key, Word value, GError **error) {
  if (word_is(key, "tc")) {
    control->movetime = 0;
    return time_control_parse(control, value.text) || word_is(value, "inf") ||
           input_error(error, "tc must be seconds, like 10, 1+0.01 or 40/60, not %s",
                       QUOTED(value));
  }
  if (word_is(key, "st")) {
    control->base = control->increment = 0;
    control->moves = 0;
    return (time_control_parse_seconds(value, &control->movetime) && control->movetime > 0) ||
           input_error(error, "st must be seconds above 0, like 0.1, not %s", QUOTED(value));
  }
  if (word_is(key, "nodes"))
    return word_to_range(value, "nodes", 1, G_MAXINT64, &control->nodes, error);
  if (word_is(key, "depth") || word_is(key, "plies"))
    return word_to_range(value, "depth", 1, G_MAXINT32, &control->depth, error);
  if (!word_is(key, "timemargin"))
    return input_error(
        error,
        "unknown engine key %s; the keys are cmd, args, dir, name, proto, tc, st, nodes, "
        "depth, timemargin, restart, memory and option.NAME",
        QUOTED(key));
  guint64 margin = 0;
  gboolean ok = word_to_range(value, "timemargin", 0, G_MAXINT32, &margin, error);
  control->margin = (gint64)margin * G_TIME_SPAN_MILLISECOND;
  return ok;
}

static gboolean read_word(EntrantBuilder *builder, const char *word, GError **error) {
  Entrant *entrant = builder->entrant;
  Word key;
  const char *value;
  if (g_str_equal(word, "debug"))
    return entrant->spec.debug = TRUE;
  if (entrant_is_bare_word(word))
    return read_option(entrant, word_of(word), NULL, error);
  if (!split_key_value(word, &key, &value))
    return input_error(error, "%s is not like KEY=VALUE", QUOTED(word_of(word)));
  if (g_str_has_prefix(word, OPTION_PREFIX))
    return read_option(entrant, key, value, error);
  if (word_is(key, "memory"))
    return word_to_range(word_of(value), "memory", 1, 1 << 30, &entrant->spec.launch.memory_mib,
                         error);
  if (word_is(key, "restart"))
    return read_restart(entrant, word_of(value), error);
  if (word_is(key, "proto"))
    return dialect_parse(word_of(value), "proto", &entrant->spec.dialect, error);
  if (word_is(key, "cmd"))
    builder->command = value;
  else if (word_is(key, "args"))
    builder->arguments = value;
  else if (word_is(key, "dir"))
    text_replace(&entrant->spec.launch.folder, value);
  else if (word_is(key, "initstr"))
    read_init_lines(entrant, value);
  else if (word_is(key, "stderr"))
    text_replace(&entrant->spec.stderr_path, value);
  else if (word_is(key, "name"))
    text_replace(&entrant->name, value);
  else
    return read_time_control_key(&entrant->control, key, word_of(value), error);
  return TRUE;
}

static gboolean check_explicit_name(const char *name, GError **error) {
  g_autofree char *printable = text_printable(word_of(name), MAX_NAME_BYTES);
  if (*printable != '\0' && g_str_equal(printable, name))
    return TRUE;
  BoutonError code = strlen(name) > MAX_NAME_BYTES ? BOUTON_ERROR_LIMIT : BOUTON_ERROR_INPUT;
  return bouton_error(error, code,
                      "the name %s must be 1 to %d bytes of UTF-8, with no control characters",
                      QUOTED(word_of(name)), MAX_NAME_BYTES);
}

/* The default name is the command line, without a leading "./" or the folder of an absolute path. A
 * relative folder stays, because it may be all that tells two entrants apart. */
static char *name_from_command(GStrv argv) {
  g_autofree char *line = g_strjoinv(" ", argv);
  const char *program = argv[0], *last_slash = strrchr(program, '/');
  const char *name = line;
  if (g_str_has_prefix(line, "./"))
    name += strlen("./");
  else if (line[0] == '/' && last_slash != NULL && last_slash[1] != '\0')
    name += last_slash + 1 - program;
  return text_printable(word_of(*name != '\0' ? name : "?"), MAX_NAME_BYTES);
}

static gboolean choose_name(Entrant *entrant, GError **error) {
  entrant->has_explicit_name = entrant->name != NULL;
  if (entrant->has_explicit_name)
    return check_explicit_name(entrant->name, error);
  entrant->name = name_from_command(entrant->spec.launch.argv);
  return TRUE;
}

static gboolean build_entrant(EntrantBuilder *builder, GStrv shared, GStrv own, GError **error) {
  for (GStrv word = shared; *word != NULL; word++)
    if (!read_word(builder, *word, error))
      return FALSE;
  for (GStrv word = own; *word != NULL; word++)
    if (!read_word(builder, *word, error))
      return FALSE;
  TimeControl *control = &builder->entrant->control;
  if (!time_control_is_timed(control) && control->nodes == 0 && control->depth == 0)
    time_control_parse(control, DEFAULT_TIME_CONTROL);

  Launch *launch = &builder->entrant->spec.launch;
  if (builder->command == NULL)
    return input_error(error, "an engine needs cmd=PROGRAM");
  return launch_set_command(launch, builder->command, error) &&
         launch_add_arguments(launch, builder->arguments, error) &&
         choose_name(builder->entrant, error);
}

Entrant *entrant_new(GStrv shared, GStrv own, GError **error) {
  EntrantBuilder builder = {.entrant = g_new0(Entrant, 1), .arguments = ""};
  engine_spec_init(&builder.entrant->spec);
  builder.entrant->control.margin = DEFAULT_TIME_MARGIN;
  if (!build_entrant(&builder, shared, own, error))
    g_clear_pointer(&builder.entrant, entrant_free);
  return builder.entrant;
}

void entrant_free(gpointer data) {
  Entrant *entrant = data;
  g_free(entrant->name);
  g_strfreev(entrant->setoption_lines);
  engine_spec_clear(&entrant->spec);
  g_free(entrant);
}

gboolean entrants_make_names_unique(GPtrArray *entrants, GError **error) {
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < entrants->len; i++) {
    Entrant *entrant = entrants->pdata[i];
    if (entrant->has_explicit_name && !g_hash_table_add(taken, entrant->name))
      return input_error(error, "two engines are named %s", QUOTED(word_of(entrant->name)));
  }
  for (guint i = 0; i < entrants->len; i++) {
    Entrant *entrant = entrants->pdata[i];
    if (entrant->has_explicit_name)
      continue;
    g_autofree char *stem = g_strdup(entrant->name);
    for (guint copy = 2; g_hash_table_contains(taken, entrant->name); copy++) {
      g_free(entrant->name);
      entrant->name = g_strdup_printf("%s (%u)", stem, copy);
    }
    g_hash_table_add(taken, entrant->name);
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

/* Adds the words of one line. They are checked now by building an entrant and discarding it, so
 * that an error can name the line. The command may yet come from -each, so a placeholder is
 * supplied. */
static gboolean add_line(const char *line, GPtrArray *engine_words, GError **error) {
  GStrv words = words_of_line(line);
  if (words == NULL)
    return input_error(error, "it has an unclosed quote");
  g_ptr_array_add(engine_words, words);
  Entrant *entrant = entrant_new((char *[]){"cmd=x", NULL}, words, error);
  if (entrant == NULL)
    return FALSE;
  entrant_free(entrant);
  return TRUE;
}

gboolean entrant_words_of_file(const char *path, GPtrArray *engine_words, GError **error) {
  g_auto(TextFile) file;
  if (!text_file_open(&file, path, error))
    return FALSE;
  g_autoptr(GString) text = g_string_new(NULL);
  for (Line line; engine_words->len <= MAX_ENTRANTS && text_file_next(&file, &line, error);) {
    line_decode(&line, text_clear(text));
    const char *entry = g_strstrip(text->str);
    if (!line.too_long && (*entry == '\0' || *entry == '#'))
      continue;
    gboolean ok =
        line.too_long ? limit_error(error, "it is too long") : add_line(entry, engine_words, error);
    if (!ok) {
      g_prefix_error(error, "%s, line %" G_GUINT64_FORMAT ": ", file.name, line.number);
      return FALSE;
    }
  }
  return *error == NULL;
}
