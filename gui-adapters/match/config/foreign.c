#include "match/config/foreign.h"

#define IGNORED NULL

typedef enum { TAKES_NOTHING, TAKES_VALUE, TAKES_KEYS } Takes;

static const struct {
  const char *name;
  Takes takes;
  const char *refusal; /* Why it is refused, or IGNORED. */
} flags[] = {
    /* Adjudication only shortens games, and ours are played out. */
    {"draw", TAKES_KEYS, IGNORED},
    {"resign", TAKES_KEYS, IGNORED},
    {"maxmoves", TAKES_VALUE, IGNORED},
    {"tb", TAKES_VALUE, IGNORED},
    {"tbpieces", TAKES_VALUE, IGNORED},
    {"tbignore50", TAKES_NOTHING, IGNORED},
    {"tbadjudicate", TAKES_VALUE, IGNORED},
    /* These change only what is printed, or how the manager itself works. */
    {"autosaveinterval", TAKES_VALUE, IGNORED},
    {"bookmode", TAKES_VALUE, IGNORED},
    {"check-mate-pvs", TAKES_NOTHING, IGNORED},
    {"config", TAKES_KEYS, IGNORED},
    {"crc32", TAKES_KEYS, IGNORED},
    {"outcomeinterval", TAKES_VALUE, IGNORED},
    {"resultformat", TAKES_VALUE, IGNORED},
    {"scoreinterval", TAKES_VALUE, IGNORED},
    {"show-latency", TAKES_NOTHING, IGNORED},
    {"wait", TAKES_VALUE, IGNORED},

    {"compliance", TAKES_VALUE, "bouton-check tests an engine"},
    {"epdout", TAKES_KEYS, "final positions are not saved; -pgnout saves the games"},
    {"noswap", TAKES_NOTHING, "the engines always take turns to move first"},
    {"ping-ms", TAKES_VALUE, "-startup-ms is the time for every isready"},
    {"quick", TAKES_KEYS, "name the two commands, as in: bouton-match ./new ./old"},
    {"reverse", TAKES_NOTHING, "name the engines in the other order"},
    {"strict", TAKES_NOTHING, "a warning never stops a match"},
    {"ucinewgame-ms", TAKES_VALUE, "-startup-ms is the time for every isready"},
};

typedef struct {
  const char *flag;
  const char *key; /* "KEY=" stands for any value. Anything else must be the whole word. */
  const char *refusal;
} ForeignKey;

static const ForeignKey keys[] = {
    {"engine", "bookdepth=", IGNORED},
    {"engine", "trust", IGNORED},
    {"engine", "whitepov", IGNORED},
    {"engine", "book=", "Polyglot books are for chess; -openings takes a file of positions"},
    {"engine", "conf=", "engines.json is not read; give cmd=, or -engines FILE"},
    {"engine", "ponder", "an engine is never asked to think on its opponent's time"},
    {"engine", "tscale=", "give timemargin= or -startup-ms"},

    {"config", "file=", "to carry on, repeat the command with -resume"},

    {"log", "append=false", IGNORED},
    {"log", "compress=", IGNORED},
    {"log", "engine=false", IGNORED},
    {"log", "level=", IGNORED},
    {"log", "realtime=", IGNORED},

    {"openings", "plies=", IGNORED},
    {"openings", "policy=default", IGNORED},
    {"openings", "format=pgn", "a book has one position on each line"},
    {"openings", "policy=encounter", "all pairings of a round play the same opening"},

    {"pgnout", "append=false", IGNORED},
    {"pgnout", "latency=", IGNORED},
    {"pgnout", "match_line=", IGNORED},
    {"pgnout", "notation=", IGNORED},
    {"pgnout", "pv=", IGNORED},

    {"sprt", "model=bayesian", "the models are normalized and logistic"},
};

static void remark(Remarks *remarks, const char *name, const char *refusal) {
  g_autoptr(GError) error = NULL;
  if (refusal == IGNORED)
    remarks_ignore(remarks, name);
  else
    (void)input_error(&error, "%s is not supported: %s", name, refusal);
  remarks_take_error(remarks, &error);
}

static const ForeignKey *find_key(const char *flag, const char *word) {
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    const char *key = keys[i].key;
    if (g_str_equal(flag, keys[i].flag) &&
        (g_str_has_suffix(key, "=") ? g_str_has_prefix(word, key) : g_str_equal(word, key)))
      return &keys[i];
  }
  return NULL;
}

gboolean foreign_is_key(const char *flag, const char *word) {
  return find_key(flag, word) != NULL;
}

gboolean foreign_read_key(const char *flag, const char *word, Remarks *remarks) {
  const ForeignKey *key = find_key(flag, word);
  if (key == NULL)
    return FALSE;
  g_autofree char *name = g_strdup_printf("-%s %s", flag, key->key);
  remark(remarks, name, key->refusal);
  return TRUE;
}

static void skip_values(Parser *parser, Takes takes) {
  Remarks *remarks = &parser->config->remarks;
  g_autoptr(GError) error = NULL;
  Word key;
  const char *value;
  if (takes == TAKES_VALUE && !parser_next_value(parser, &value, &error))
    remarks_take_error(remarks, &error);
  while (takes == TAKES_KEYS && parser_next_key_value(parser, &key, &value))
    foreign_read_key(parser->flag, key.text, remarks);
}

gboolean foreign_read_flag(Parser *parser) {
  Remarks *remarks = &parser->config->remarks;
  if (g_str_equal(parser->flag, "variant")) {
    if (parser_accept(parser, "standard")) {
      remark(remarks, "-variant standard", IGNORED);
    } else {
      skip_values(parser, TAKES_VALUE);
      remark(remarks, "-variant", "the game is chosen by -rules");
    }
    return TRUE;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
    if (!g_str_equal(parser->flag, flags[i].name))
      continue;
    g_autofree char *name = g_strconcat("-", parser->flag, NULL);
    remark(remarks, name, flags[i].refusal);
    skip_values(parser, flags[i].takes);
    return TRUE;
  }
  return FALSE;
}
