#include "match/config/entrant.h"

#include "driver/plain.h"
#include "io/line.h"
#include "options/options.h"

#define DEFAULT_TIME_CONTROL "5+0.05"
#define MAX_NAME_BYTES 100
#define DEFAULT_TIME_MARGIN (50 * G_TIME_SPAN_MILLISECOND)
#define OPTION_PREFIX "option."

/* An entrant whose words are being read. A later cmd= or args= replaces an earlier one, so they
 * are parsed only at the end. */
typedef struct {
  Entrant *entrant;
  const char *command, *arguments;
  GString *single_arguments; /* Those from arg=, each quoted for a shell. */
  gboolean has_sandbox_key;  /* sandbox= was given, if only as sandbox=off. */
  gboolean has_time_control; /* tc= was given, if only as tc=inf. */
} EntrantBuilder;

gboolean split_key_value(const char *word, Word *key, const char **value) {
  *key = (Word){word, strcspn(word, "=")};
  *value = word + key->length + 1;
  gsize identifier_length = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
  return word[key->length] == '=' && key->length > 0 &&
         (identifier_length == key->length || g_str_has_prefix(word, OPTION_PREFIX));
}

gboolean entrant_is_key(const char *key) {
  g_auto(GStrv) keys = g_strsplit(ENTRANT_PLAIN_KEYS, ", ", -1);
  return g_strv_contains((const char *const *)keys, key) ||
         (g_str_has_prefix(key, OPTION_PREFIX) && strchr(key, '=') == NULL);
}

char *entrant_name_as_stored(const char *name) {
  char *copy = g_utf8_make_valid(name, -1);
  line_normalize_blanks(copy);
  return copy;
}

gboolean entrant_names_hold(const GPtrArray *names, const char *name) {
  g_autofree char *stored = entrant_name_as_stored(name);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *other = entrant_name_as_stored(names->pdata[i]);
    if (g_str_equal(stored, other))
      return TRUE;
  }
  return FALSE;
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

static gboolean read_switch(Word key, Word value, gboolean *is_on, GError **error) {
  *is_on = word_is(value, "on");
  return *is_on || word_is(value, "off") ||
         input_error(error, "%.*s must be off or on, not %s", (int)key.length, key.text,
                     QUOTED(value));
}

/* `inf` means no clock. In place of a number of moves, it means the whole game. */
static gboolean read_clock(TimeControl *control, Word value, GError **error) {
  control->movetime = control->base = control->increment = 0;
  control->moves = 0;
  Word head = {value.text, strcspn(value.text, "/")};
  const char *text = value.text;
  if (word_is(head, "inf") || word_is(head, "infinite")) {
    if (head.length == value.length)
      return TRUE;
    text += head.length + 1;
  }
  return (time_control_parse(control, text) && (text == value.text || control->moves == 0)) ||
         input_error(error, "tc must be seconds, like 10, 1+0.01 or 40/60, or else inf, not %s",
                     QUOTED(value));
}

/* read_word tries these keys last, so an unknown key is reported here. tc and st cancel each other.
 */
static gboolean read_time_control_key(TimeControl *control, Word key, Word value, GError **error) {
  if (word_is(key, "tc"))
    return read_clock(control, value, error);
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
    return input_error(error, "unknown engine key %s; the keys are " ENTRANT_KEYS, QUOTED(key));
  guint64 margin = 0;
  gboolean ok = word_to_range(value, "timemargin", 0, G_MAXINT32, &margin, error);
  control->margin = (gint64)margin * G_TIME_SPAN_MILLISECOND;
  return ok;
}

static gboolean read_id(Entrant *entrant, const char *value, GError **error) {
  g_free(entrant->id);
  entrant->id = text_printable(word_of(value), MAX_NAME_BYTES);
  return g_str_equal(entrant->id, value) ||
         input_error(error,
                     "the id %s must be at most %d bytes of UTF-8, with no control characters",
                     QUOTED(word_of(value)), MAX_NAME_BYTES);
}

static void add_single_argument(EntrantBuilder *builder, const char *argument) {
  g_autofree char *quoted = g_shell_quote(argument);
  g_string_append_printf(builder->single_arguments, " %s", quoted);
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
    return engine_spec_set_protocol(&entrant->spec, word_of(value), "proto", error);
  builder->has_sandbox_key |= word_is(key, "sandbox");
  if (word_is(key, "sandbox"))
    return read_switch(key, word_of(value), &entrant->is_sandboxed, error);
  if (word_is(key, "legal"))
    return read_switch(key, word_of(value), &entrant->spec.is_told_moves, error);
  if (word_is(key, "id"))
    return read_id(entrant, value, error);
  if (word_is(key, "env"))
    return launch_set_variable(&entrant->spec.launch, value, error);
  builder->has_time_control |= word_is(key, "tc");
  if (word_is(key, "cmd"))
    builder->command = value;
  else if (word_is(key, "args"))
    builder->arguments = value;
  else if (word_is(key, "arg"))
    add_single_argument(builder, value);
  else if (word_is(key, "dir"))
    text_replace(&entrant->spec.launch.folder, value);
  else if (word_is(key, "bind"))
    g_ptr_array_add(entrant->binds, g_strdup(value));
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

gboolean entrant_word_accumulates(const char *word) {
  return g_str_has_prefix(word, "arg=") || g_str_has_prefix(word, "initstr=") ||
         g_str_has_prefix(word, "bind=");
}

static gboolean has_limit(const Entrant *entrant) {
  const TimeControl *control = &entrant->control;
  return time_control_is_timed(control) || control->nodes > 0 || control->depth > 0;
}

/* A listening engine was started by someone else, so we cannot choose how. */
static gboolean check_socket_keys(const EntrantBuilder *builder, GError **error) {
  const EngineSpec *spec = &builder->entrant->spec;
  const struct {
    const char *key;
    gboolean is_given;
  } keys[] = {
      {"args", *builder->arguments != '\0'},   {"arg", builder->single_arguments->len > 0},
      {"dir", spec->launch.folder != NULL},    {"memory", spec->launch.memory_mib > 0},
      {"stderr", spec->stderr_path != NULL},   {"sandbox", builder->entrant->is_sandboxed},
      {"env", spec->launch.variables != NULL},
  };
  for (gsize i = 0; launch_is_socket(&spec->launch) && i < G_N_ELEMENTS(keys); i++)
    if (keys[i].is_given)
      return input_error(error, "%s= needs a process, and %s is a socket", keys[i].key,
                         QUOTED(word_of(builder->command)));
  return TRUE;
}

static gboolean build_entrant(EntrantBuilder *builder, GStrv shared, GStrv own, GError **error) {
  for (GStrv word = shared; *word != NULL; word++)
    if (!entrant_word_accumulates(*word) && !read_word(builder, *word, error))
      return FALSE;
  for (GStrv word = own; *word != NULL; word++)
    if (!read_word(builder, *word, error))
      return FALSE;
  /* As in cutechess, the arguments and lines of -each follow the entrant's own. */
  for (GStrv word = shared; *word != NULL; word++)
    if (entrant_word_accumulates(*word) && !read_word(builder, *word, error))
      return FALSE;
  if (!builder->has_time_control && !has_limit(builder->entrant))
    time_control_parse(&builder->entrant->control, DEFAULT_TIME_CONTROL);

  /* Whoever gives bind= expects a sandbox, and must not go without one unawares. */
  if (builder->entrant->binds->len > 0 && !builder->has_sandbox_key)
    return input_error(error, "bind= needs sandbox=on");
  Launch *launch = &builder->entrant->spec.launch;
  if (builder->command == NULL)
    return input_error(error, "an engine needs cmd=PROGRAM");
  return launch_set_command(launch, builder->command, error) && check_socket_keys(builder, error) &&
         launch_add_arguments(launch, builder->arguments, error) &&
         launch_add_arguments(launch, builder->single_arguments->str, error) &&
         choose_name(builder->entrant, error);
}

static EntrantBuilder builder_new(void) {
  EntrantBuilder builder = {
      .entrant = g_new0(Entrant, 1), .arguments = "", .single_arguments = g_string_new(NULL)};
  engine_spec_init(&builder.entrant->spec);
  builder.entrant->binds = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  builder.entrant->control.margin = DEFAULT_TIME_MARGIN;
  return builder;
}

static void builder_clear(EntrantBuilder *builder) {
  g_clear_pointer(&builder->entrant, entrant_free);
  g_string_free(builder->single_arguments, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EntrantBuilder, builder_clear)

Entrant *entrant_new(GStrv shared, GStrv own, GError **error) {
  g_auto(EntrantBuilder) builder = builder_new();
  return build_entrant(&builder, shared, own, error) ? g_steal_pointer(&builder.entrant) : NULL;
}

gboolean entrant_check_word(const char *word, GError **error) {
  g_auto(EntrantBuilder) builder = builder_new();
  return read_word(&builder, word, error);
}

static gboolean check_plain(const EngineSpec *spec, const Rules *rules, GError **error) {
  if (launch_is_socket(&spec->launch))
    return input_error(error, "proto=plain needs a process, not a socket");
  if (spec->settings->len > 0 || spec->init_lines->len > 0)
    return input_error(error, "proto=plain reads only heaps, so it takes no option or initstr");
  if (spec->is_told_moves)
    return input_error(error, "proto=plain reads only heaps, so it takes no legal=on");
  return plain_check_rules(rules, error);
}

static gboolean check_sandbox(const Entrant *entrant, GError **error) {
  const char *folder = entrant->spec.launch.folder;
  return (folder != NULL && *folder != '\0') ||
         input_error(error, "sandbox=on needs dir=, the folder that holds this engine alone");
}

gboolean entrant_check(const Entrant *entrant, const Rules *rules, GError **error) {
  if ((!entrant->spec.is_plain || check_plain(&entrant->spec, rules, error)) &&
      (!entrant->is_sandboxed || check_sandbox(entrant, error)))
    return TRUE;
  g_prefix_error(error, "%s: ", entrant->name);
  return FALSE;
}

void entrant_free(gpointer data) {
  Entrant *entrant = data;
  g_free(entrant->name);
  g_free(entrant->id);
  g_strfreev(entrant->setoption_lines);
  g_ptr_array_unref(entrant->binds);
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
