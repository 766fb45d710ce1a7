#include "match/config/command-line.h"

#include <math.h>

typedef struct {
  Config *config;
  DeferredFlags *deferred;
  char **next;              /* The first word of the command line that has not been read. */
  const char *flag;         /* The name of the flag being read, without its dashes. */
  const char *inline_value; /* The VALUE of --flag=VALUE until it is read; otherwise NULL. */
} Parser;

typedef struct Flag Flag;
struct Flag {
  const char *name;
  gboolean (*read)(Parser *parser, const Flag *flag, GError **error);
  gsize offset;     /* Of the field in Config that a general reader sets. */
  guint64 min, max; /* For read_number. */
  Format format;    /* For read_format. */
};

/* A lone dash (standard input) and a negative number are values, not flags. */
static gboolean is_flag(const char *word) {
  return word[0] == '-' && word[1] != '\0' && !g_ascii_isdigit(word[1]);
}

/* Consumes the flag's next value, and fails if there is none. */
static gboolean next_value(Parser *parser, const char **value, GError **error) {
  if (parser->inline_value == NULL && (*parser->next == NULL || is_flag(*parser->next)))
    return input_error(error, "-%s needs a value", parser->flag);
  *value = parser->inline_value != NULL ? g_steal_pointer(&parser->inline_value) : *parser->next++;
  return TRUE;
}

/* Consumes the next value only if it has the form KEY=VALUE. `key` points into that word, so the
 * string `key->text` is the whole of KEY=VALUE. */
static gboolean next_key_value(Parser *parser, Word *key, const char **value) {
  const char *word = parser->inline_value != NULL ? parser->inline_value : *parser->next;
  return word != NULL && split_key_value(word, key, value) && next_value(parser, &word, NULL);
}

static gboolean bad_key_error(const Parser *parser, Word key, const char *known, GError **error) {
  return input_error(error, "-%s does not take %s; it takes %s", parser->flag,
                     QUOTED(word_of(key.text)), known);
}

static gboolean next_number(Parser *parser, guint64 min, guint64 max, guint64 *number,
                            GError **error) {
  const char *value;
  g_autofree char *what = g_strconcat("-", parser->flag, NULL);
  return next_value(parser, &value, error) &&
         word_to_range(word_of(value), what, min, max, number, error);
}

static gboolean read_switch(Parser *parser, const Flag *flag, G_GNUC_UNUSED GError **error) {
  G_STRUCT_MEMBER(gboolean, parser->config, flag->offset) = TRUE;
  return TRUE;
}

static gboolean read_number(Parser *parser, const Flag *flag, GError **error) {
  return next_number(parser, flag->min, flag->max, G_STRUCT_MEMBER_P(parser->config, flag->offset),
                     error);
}

static gboolean read_text(Parser *parser, const Flag *flag, GError **error) {
  return next_value(parser, G_STRUCT_MEMBER_P(parser->config, flag->offset), error);
}

/* Reads FILE or file=FILE. Two of fastchess's other keys are accepted, because they ask for what we
 * do anyway. */
static gboolean read_path(Parser *parser, const Flag *flag, GError **error) {
  const char **path = G_STRUCT_MEMBER_P(parser->config, flag->offset), *value;
  Word key;
  while (next_key_value(parser, &key, &value)) {
    if (word_is(key, "file"))
      *path = value;
    else if (!g_str_equal(key.text, "append=true") && !g_str_equal(key.text, "engine=true"))
      return bad_key_error(parser, key, "file=FILE", error);
  }
  return *path != NULL || next_value(parser, path, error);
}

static gboolean read_format(Parser *parser, const Flag *flag, GError **error) {
  if (parser->config->format != FORMAT_TEXT && parser->config->format != flag->format)
    return input_error(error, "give -json or -csv, not both");
  parser->config->format = flag->format;
  return TRUE;
}

/* Reads the words of either -engine or -each. */
static gboolean read_engine(Parser *parser, const Flag *flag, GError **error) {
  gboolean is_each = g_str_equal(flag->name, "each");
  g_autoptr(GStrvBuilder) own = g_strv_builder_new();
  Word key;
  const char *value;
  guint count = 0;
  for (;; count++) {
    if (*parser->next != NULL && entrant_is_bare_word(*parser->next))
      key = word_of(*parser->next++);
    else if (!next_key_value(parser, &key, &value))
      break;
    g_strv_builder_add(is_each ? parser->deferred->each_words : own, key.text);
  }
  if (!is_each)
    g_ptr_array_add(parser->deferred->engine_words, g_strv_builder_end(own));
  return count > 0 || input_error(error, "-%s needs words like %s", flag->name,
                                  is_each ? "tc=1+0.01" : "cmd=./my-bot");
}

static gboolean read_engines(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  const char *path;
  return next_value(parser, &path, error) &&
         entrant_words_of_file(path, parser->deferred->engine_words, error);
}

static gboolean read_games(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  return next_number(parser, 1, MAX_ROUNDS, &parser->deferred->games, error);
}

/* -repeat may be followed by a count. We play each opening twice, so the count must be 2. */
static gboolean read_repeat(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  parser->deferred->repeat = TRUE;
  guint64 count;
  gboolean has_count = *parser->next != NULL && word_to_number(word_of(*parser->next), &count);
  return !has_count || next_number(parser, 2, 2, &count, error);
}

/* For a flag of other managers that asks for what we always do. */
static gboolean ignore_flag(G_GNUC_UNUSED Parser *parser, G_GNUC_UNUSED const Flag *flag,
                            G_GNUC_UNUSED GError **error) {
  return TRUE;
}

static gboolean read_tournament(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  const char *kind;
  if (!next_value(parser, &kind, error))
    return FALSE;
  parser->config->gauntlet = g_str_equal(kind, "gauntlet");
  return parser->config->gauntlet || g_str_equal(kind, "roundrobin") ||
         g_str_equal(kind, "round-robin") ||
         input_error(error, "-tournament must be roundrobin or gauntlet, not %s",
                     QUOTED(word_of(kind)));
}

static gboolean read_openings(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  Config *config = parser->config;
  Word key;
  const char *value;
  while (next_key_value(parser, &key, &value)) {
    if (word_is(key, "file")) {
      config->book_path = value;
    } else if (g_str_equal(key.text, "order=random") || g_str_equal(key.text, "order=sequential")) {
      config->shuffle_book = g_str_equal(value, "random");
    } else if (word_is(key, "start")) {
      if (!word_to_range(word_of(value), "start", 1, G_MAXINT32, &config->book_start, error))
        return FALSE;
    } else if (!g_str_equal(key.text, "format=epd")) {
      return bad_key_error(parser, key, "file=FILE, order=random or sequential, and start=N",
                           error);
    }
  }
  return config->book_path != NULL || next_value(parser, &config->book_path, error);
}

/* Returns the field that `key` names, or NULL. */
static double *find_sprt_parameter(Sprt *sprt, Word key) {
  if (word_is(key, "elo0"))
    return &sprt->elo0;
  if (word_is(key, "elo1"))
    return &sprt->elo1;
  if (word_is(key, "alpha"))
    return &sprt->alpha;
  if (word_is(key, "beta"))
    return &sprt->beta;
  return NULL;
}

static gboolean read_sprt(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  Sprt *sprt = &parser->config->sprt;
  *sprt = (Sprt){.enabled = TRUE, .elo0 = NAN, .elo1 = NAN, .alpha = 0.05, .beta = 0.05};
  Word key;
  const char *value;
  while (next_key_value(parser, &key, &value)) {
    double *number = find_sprt_parameter(sprt, key);
    if (g_str_equal(key.text, "model=normalized") || g_str_equal(key.text, "model=logistic"))
      sprt->logistic = g_str_equal(value, "logistic");
    else if (word_is(key, "engine"))
      sprt->engine = value;
    else if (number == NULL || !word_to_decimal(word_of(value), number))
      return bad_key_error(
          parser, key,
          "numbers for elo0, elo1, alpha and beta, engine=NAME, and model=normalized or logistic",
          error);
  }
  /* A bound that was not given is still NaN, which fails every comparison. */
  if (!(-2000 <= sprt->elo0 && sprt->elo0 < sprt->elo1 && sprt->elo1 <= 2000))
    return input_error(error, "-sprt needs elo0 below elo1, both within 2000 of 0");
  return (sprt->alpha > 0 && sprt->beta > 0 && sprt->alpha + sprt->beta < 1) ||
         input_error(error, "-sprt needs alpha and beta above 0, and below 1 together");
}

static gboolean read_shard(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  Config *config = parser->config;
  const char *value;
  return next_value(parser, &value, error) &&
         (text_to_fraction(value, &config->shard, &config->n_shards) ||
          input_error(error, "-shard must be like 3/8, counting from 1, not %s",
                      QUOTED(word_of(value))));
}

/* The value of -sbatch begins with a dash, so the next word is taken even if it looks like a flag.
 */
static gboolean read_sbatch(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  if (parser->inline_value == NULL && *parser->next != NULL)
    parser->inline_value = *parser->next++;
  return next_value(parser, &parser->config->sbatch_flags, error);
}

#define MAX_CPU 1023

static gboolean read_affinity(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  g_clear_pointer(&parser->config->affinity_cpus, g_array_unref);
  GArray *cpus = parser->config->affinity_cpus = g_array_new(FALSE, FALSE, sizeof(guint));
  const char *list = *parser->next;
  if (list == NULL || !g_ascii_isdigit(*list) || !next_value(parser, &list, error))
    return TRUE;
  gboolean listed[MAX_CPU + 1] = {FALSE};
  g_auto(GStrv) ranges = g_strsplit(list, ",", -1);
  for (GStrv range = ranges; *range != NULL; range++) {
    Word low = {*range, strcspn(*range, "-")};
    Word high = low.text[low.length] == '-' ? word_of(low.text + low.length + 1) : low;
    guint64 first, last;
    if (!word_to_range(low, "a CPU", 0, MAX_CPU, &first, error) ||
        !word_to_range(high, "a CPU", first, MAX_CPU, &last, error))
      return FALSE;
    for (guint cpu = (guint)first; cpu <= last; listed[cpu++] = TRUE)
      if (!listed[cpu])
        g_array_append_val(cpus, cpu);
  }
  return TRUE;
}

static gboolean read_output(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  const char *value;
  if (!next_value(parser, &value, error))
    return FALSE;
  gboolean is_cutechess = g_str_equal(value, "format=cutechess");
  parser->config->output_style = is_cutechess ? OUTPUT_STYLE_CUTECHESS : OUTPUT_STYLE_FASTCHESS;
  return is_cutechess || g_str_equal(value, "format=fastchess") ||
         input_error(error, "-output takes format=cutechess or format=fastchess");
}

static gboolean read_report(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  const char *word = *parser->next;
  if (word == NULL || !g_str_has_prefix(word, "penta="))
    return parser->config->report = TRUE;
  parser->next++;
  parser->config->report_penta = g_str_equal(word, "penta=true");
  return parser->config->report_penta || g_str_equal(word, "penta=false") ||
         input_error(error, "penta must be true or false");
}

#define FIELD(name) .offset = G_STRUCT_OFFSET(Config, name)

static const Flag flags[] = {
    {"help", read_switch, FIELD(help)},
    {"h", read_switch, FIELD(help)},
    {"version", read_switch, FIELD(version)},
    {"engine", .read = read_engine},
    {"each", .read = read_engine},
    {"engines", .read = read_engines},
    {"startup-ms", read_number, FIELD(startup_ms), 1, G_MAXINT32},
    {"skip-broken", read_switch, FIELD(skip_broken)},
    {"sync", read_switch, FIELD(sync)},
    {"recover", .read = ignore_flag},
    {"rounds", read_number, FIELD(rounds), 1, MAX_ROUNDS},
    {"games", .read = read_games},
    {"repeat", .read = read_repeat},
    {"tournament", .read = read_tournament},
    {"seeds", read_number, FIELD(n_seeds), 1, MAX_ENTRANTS},
    {"openings", .read = read_openings},
    {"srand", read_number, FIELD(seed), 0, G_MAXUINT64},
    {"concurrency", read_number, FIELD(concurrency), 1, 1024},
    {"sprt", .read = read_sprt},
    {"shard", .read = read_shard},
    {"slurm", read_number, FIELD(n_slurm_shards), 1, 1000000},
    {"sbatch", .read = read_sbatch},
    {"pgnout", read_path, FIELD(pgn_path)},
    {"log", read_path, FIELD(log_path)},
    {"resume", read_switch, FIELD(resume)},
    {"json", read_format, .format = FORMAT_JSON},
    {"csv", read_format, .format = FORMAT_CSV},
    {"feedback", read_text, FIELD(feedback_folder)},
    {"event", read_text, FIELD(event)},
    {"ratinginterval", read_number, FIELD(rating_interval), 0, G_MAXUINT64},
    {"report", .read = read_report},
    {"output", .read = read_output},
    {"debug", read_switch, FIELD(debug)},
    {"use-affinity", .read = read_affinity},
    {"mix", read_switch, FIELD(mix)},
    {"sprt-exit", read_switch, FIELD(sprt_exit)},
};

/* Looks for the flag among our own, and then among the rule options that all our programs share. */
static gboolean read_named_flag(Parser *parser, GError **error) {
  for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
    if (g_str_equal(parser->flag, flags[i].name))
      return flags[i].read(parser, &flags[i], error);
  for (const Option *option = option_table; option->name != NULL; option++) {
    if (option->group != OPTIONS_RULES || !g_str_equal(parser->flag, option->flag))
      continue;
    const char *value = "true";
    if (option->type != OPTION_CHECK && !next_value(parser, &value, error))
      return FALSE;
    return option_set(option, &parser->config->options, word_of(value), error);
  }
  static const char *const chess_only[] = {"draw",     "resign",     "maxmoves",     "tb",
                                           "tbpieces", "tbignore50", "tbadjudicate", "variant",
                                           "epdout",   NULL};
  if (g_strv_contains(chess_only, parser->flag))
    return input_error(error, "-%s is for chess: a game of Nim is played out, under -rules",
                       parser->flag);
  g_autofree char *with_dash = g_strconcat("-", parser->flag, NULL);
  return input_error(error, "unknown flag %s", QUOTED(word_of(with_dash)));
}

static gboolean read_flag(Parser *parser, const char *word, GError **error) {
  word += word[1] == '-' ? 2 : 1;
  gsize length = strcspn(word, "=");
  g_autofree char *name = g_strndup(word, length);
  parser->flag = name;
  parser->inline_value = word[length] == '=' ? word + length + 1 : NULL;
  gboolean ok = read_named_flag(parser, error);
  if (ok && parser->inline_value != NULL)
    ok = input_error(error, "-%s does not take %s", name, QUOTED(word_of(parser->inline_value)));
  parser->flag = NULL;
  return ok;
}

gboolean command_line_read(char **argv, Config *config, DeferredFlags *deferred, GError **error) {
  *deferred =
      (DeferredFlags){.each_words = g_strv_builder_new(),
                      .engine_words = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
  Parser parser = {.config = config, .deferred = deferred, .next = argv + 1};
  while (*parser.next != NULL) {
    char *word = *parser.next++;
    if (!is_flag(word)) {
      /* This is a file if -report is given, perhaps later, and otherwise a command. */
      g_ptr_array_add(config->arguments, word);
      g_ptr_array_add(deferred->engine_words, entrant_words_of_command(word));
    } else if (!read_flag(&parser, word, error)) {
      return FALSE;
    }
  }
  return TRUE;
}

void deferred_flags_clear(DeferredFlags *deferred) {
  g_strv_builder_unref(deferred->each_words);
  g_ptr_array_unref(deferred->engine_words);
}
