#include "match/config/command-line.h"

#include <math.h>

typedef struct {
  Config *config;
  Unsettled *unsettled;
  char **next;
  const char *flag;     /* without its dashes */
  const char *attached; /* the value in --flag=value */
} Parser;

typedef struct Flag Flag;
struct Flag {
  const char *name;
  gboolean (*read)(Parser *parser, const Flag *flag, GError **error);
  gsize offset; /* in Config */
  guint64 min, max;
};

static gboolean is_flag(const char *word) {
  return word[0] == '-' && word[1] != '\0' && !g_ascii_isdigit(word[1]);
}

static gboolean next_value(Parser *parser, const char **value, GError **error) {
  if (parser->attached == NULL && (*parser->next == NULL || is_flag(*parser->next)))
    return input_error(error, "-%s needs a value", parser->flag);
  *value = parser->attached != NULL ? g_steal_pointer(&parser->attached) : *parser->next++;
  return TRUE;
}

/* The next word, if it is like KEY=VALUE. */
static gboolean next_pair(Parser *parser, Word *key, const char **value) {
  const char *word = parser->attached != NULL ? parser->attached : *parser->next;
  return word != NULL && split_key(word, key, value) && next_value(parser, &word, NULL);
}

static gboolean refuse_key(const Parser *parser, Word key, const char *known, GError **error) {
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
  return G_STRUCT_MEMBER(gboolean, parser->config, flag->offset) = TRUE;
}

static gboolean read_number(Parser *parser, const Flag *flag, GError **error) {
  return next_number(parser, flag->min, flag->max, G_STRUCT_MEMBER_P(parser->config, flag->offset),
                     error);
}

static gboolean read_text(Parser *parser, const Flag *flag, GError **error) {
  return next_value(parser, G_STRUCT_MEMBER_P(parser->config, flag->offset), error);
}

/* FILE, or file=FILE among keys that ask for what we do anyway. */
static gboolean read_file(Parser *parser, const Flag *flag, GError **error) {
  const char **path = G_STRUCT_MEMBER_P(parser->config, flag->offset), *value;
  Word key;
  while (next_pair(parser, &key, &value)) {
    if (word_is(key, "file"))
      *path = value;
    else if (!g_str_equal(key.text, "append=true") && !g_str_equal(key.text, "engine=true"))
      return refuse_key(parser, key, "file=FILE", error);
  }
  return *path != NULL || next_value(parser, path, error);
}

static gboolean read_format(Parser *parser, const Flag *flag, GError **error) {
  if (parser->config->format != FORMAT_TEXT && parser->config->format != flag->min)
    return input_error(error, "give -json or -csv, not both");
  parser->config->format = (Format)flag->min;
  return TRUE;
}

static gboolean read_engine(Parser *parser, const Flag *flag, GError **error) {
  gboolean is_shared = g_str_equal(flag->name, "each");
  g_autoptr(GStrvBuilder) own = g_strv_builder_new();
  Word key;
  const char *value;
  guint count = 0;
  for (; next_pair(parser, &key, &value); count++)
    g_strv_builder_add(is_shared ? parser->unsettled->shared : own, key.text);
  if (!is_shared)
    g_ptr_array_add(parser->unsettled->word_lists, g_strv_builder_end(own));
  return count > 0 || input_error(error, "-%s needs words like %s", flag->name,
                                  is_shared ? "tc=1+0.01" : "cmd=./my-bot");
}

static gboolean read_engines(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  const char *path;
  return next_value(parser, &path, error) &&
         entrant_words_of_file(path, parser->unsettled->word_lists, error);
}

static gboolean read_games(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  return next_number(parser, 1, ROUND_LIMIT, &parser->unsettled->games, error);
}

static gboolean read_repeat(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  parser->unsettled->repeat = TRUE;
  guint64 times;
  return *parser->next == NULL || !word_to_number(word_of(*parser->next), &times) ||
         next_number(parser, 2, 2, &times, error);
}

static gboolean read_nothing(G_GNUC_UNUSED Parser *parser, G_GNUC_UNUSED const Flag *flag,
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
  while (next_pair(parser, &key, &value)) {
    if (word_is(key, "file"))
      config->book = value;
    else if (g_str_equal(key.text, "order=random") || g_str_equal(key.text, "order=sequential"))
      config->shuffle = g_str_equal(value, "random");
    else if (!word_is(key, "start") && !g_str_equal(key.text, "format=epd"))
      return refuse_key(parser, key, "file=FILE, order=random or sequential, and start=N", error);
    else if (word_is(key, "start") &&
             !word_to_range(word_of(value), "start", 1, G_MAXINT32, &config->book_start, error))
      return FALSE;
  }
  return config->book != NULL || next_value(parser, &config->book, error);
}

static gboolean read_sprt(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  Sprt *sprt = &parser->config->sprt;
  *sprt = (Sprt){.enabled = TRUE, .elo0 = NAN, .elo1 = NAN, .alpha = 0.05, .beta = 0.05};
  Word key;
  const char *value;
  while (next_pair(parser, &key, &value)) {
    double *number = word_is(key, "elo0")    ? &sprt->elo0
                     : word_is(key, "elo1")  ? &sprt->elo1
                     : word_is(key, "alpha") ? &sprt->alpha
                     : word_is(key, "beta")  ? &sprt->beta
                                             : NULL;
    if (g_str_equal(key.text, "model=normalized") || g_str_equal(key.text, "model=logistic"))
      sprt->logistic = g_str_equal(value, "logistic");
    else if (number == NULL || !word_to_decimal(word_of(value), number))
      return refuse_key(parser, key,
                        "numbers for elo0, elo1, alpha and beta, and model=normalized or logistic",
                        error);
  }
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

/* Its value begins with a dash. */
static gboolean read_sbatch(Parser *parser, G_GNUC_UNUSED const Flag *flag, GError **error) {
  if (parser->attached == NULL && *parser->next != NULL)
    parser->attached = *parser->next++;
  return next_value(parser, &parser->config->sbatch, error);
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
    {"recover", .read = read_nothing},
    {"rounds", read_number, FIELD(rounds), 1, ROUND_LIMIT},
    {"games", .read = read_games},
    {"repeat", .read = read_repeat},
    {"tournament", .read = read_tournament},
    {"seeds", read_number, FIELD(n_seeds), 1, ENTRANT_LIMIT},
    {"openings", .read = read_openings},
    {"srand", read_number, FIELD(seed), 0, G_MAXUINT64},
    {"concurrency", read_number, FIELD(concurrency), 1, 1024},
    {"sprt", .read = read_sprt},
    {"shard", .read = read_shard},
    {"slurm", read_number, FIELD(n_jobs), 1, 1000000},
    {"sbatch", .read = read_sbatch},
    {"pgnout", read_file, FIELD(pgn)},
    {"log", read_file, FIELD(log)},
    {"resume", read_switch, FIELD(resume)},
    {"json", read_format, .min = FORMAT_JSON},
    {"csv", read_format, .min = FORMAT_CSV},
    {"feedback", read_text, FIELD(feedback)},
    {"event", read_text, FIELD(event)},
    {"ratinginterval", read_number, FIELD(rating_interval), 0, G_MAXUINT64},
    {"report", read_switch, FIELD(report)},
    {"mix", read_switch, FIELD(mix)},
    {"sprt-exit", read_switch, FIELD(sprt_exit)},
};

static gboolean read_named_flag(Parser *parser, GError **error) {
  for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
    if (g_str_equal(parser->flag, flags[i].name))
      return flags[i].read(parser, &flags[i], error);
  for (const Option *option = option_table; option->name != NULL; option++) {
    const char *value = "true";
    if (option->group == OPTIONS_RULES && g_str_equal(parser->flag, option->flag))
      return (option->type == OPTION_CHECK || next_value(parser, &value, error)) &&
             option_set(option, &parser->config->options, word_of(value), error);
  }
  static const char *const chess_only[] = {"draw",     "resign",     "maxmoves",     "tb",
                                           "tbpieces", "tbignore50", "tbadjudicate", "variant",
                                           "epdout",   NULL};
  if (g_strv_contains(chess_only, parser->flag))
    return input_error(error, "-%s is for chess: a game of Nim is played out, under -rules",
                       parser->flag);
  g_autofree char *shown = g_strconcat("-", parser->flag, NULL);
  return input_error(error, "unknown flag %s", QUOTED(word_of(shown)));
}

static gboolean read_flag(Parser *parser, const char *word, GError **error) {
  word += word[1] == '-' ? 2 : 1;
  gsize length = strcspn(word, "=");
  g_autofree char *name = g_strndup(word, length);
  parser->flag = name;
  parser->attached = word[length] == '=' ? word + length + 1 : NULL;
  gboolean sound = read_named_flag(parser, error) &&
                   (parser->attached == NULL || input_error(error, "-%s does not take %s", name,
                                                            QUOTED(word_of(parser->attached))));
  parser->flag = NULL;
  return sound;
}

gboolean command_line_read(char **argv, Config *config, Unsettled *unsettled, GError **error) {
  *unsettled =
      (Unsettled){.shared = g_strv_builder_new(),
                  .word_lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
  Parser parser = {.config = config, .unsettled = unsettled, .next = argv + 1};
  while (*parser.next != NULL) {
    char *word = *parser.next++;
    if (!is_flag(word)) {
      g_ptr_array_add(config->arguments, word);
      g_ptr_array_add(unsettled->word_lists, entrant_words_of_command(word));
    } else if (!read_flag(&parser, word, error)) {
      return FALSE;
    }
  }
  return TRUE;
}

void unsettled_clear(Unsettled *unsettled) {
  g_strv_builder_unref(unsettled->shared);
  g_ptr_array_unref(unsettled->word_lists);
}
