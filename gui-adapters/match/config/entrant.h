/* An entrant is one competitor in a tournament: a command, with its name, options and time control.
 * It is described by KEY=VALUE words, as in `-engine cmd=./bot name=Bot option.Hash=16`. While
 * games are played, an entrant may have several processes, each of which is an Engine. */
#pragma once

#include "driver/clock.h"
#include "driver/engine.h"

#define MAX_ENTRANTS 1000

#define ENTRANT_PLAIN_KEYS                                                                         \
  "cmd, args, arg, dir, env, name, id, proto, legal, tc, st, nodes, depth, timemargin, restart, "  \
  "memory, sandbox, bind, initstr, stderr"
#define ENTRANT_KEYS ENTRANT_PLAIN_KEYS " and option.NAME"

typedef struct {
  char *name;
  gboolean has_explicit_name; /* It was given by name=, not derived from the command. */
  char *id; /* From id=, or NULL. It is a private label, such as a student number. */
  EngineSpec spec;
  TimeControl control;
  gboolean restart_each_game;
  gboolean is_sandboxed; /* sandboxes_prepare then gives its launch a Sandbox. */
  GPtrArray *binds;      /* The folders of bind=, as they were given. It ends with NULL. */
  GStrv setoption_lines; /* What it is sent at start-up. NULL until it passes the start-up check. */
} Entrant;

/* Makes an entrant from the words of -each (`shared`) and its `own` words, which override them.
 * Returns NULL on error. No program is started. */
Entrant *entrant_new(GStrv shared, GStrv own, GError **error);
void entrant_free(gpointer entrant);

/* Fails if its keys do not go together, or its protocol cannot play this game. */
gboolean entrant_check(const Entrant *entrant, const Rules *rules, GError **error);

/* Appends " (2)", " (3)" and so on to derived names that are already taken. Fails if two explicit
 * names are the same. */
gboolean entrants_make_names_unique(GPtrArray *entrants, GError **error);

/* Returns a copy of a name as it is read back from a PGN tag. */
char *entrant_name_as_stored(const char *name);

/* Whether one of the strings is this name, whether or not that was read from a PGN tag. */
gboolean entrant_names_hold(const GPtrArray *names, const char *name);

/* Whether this is one of ENTRANT_KEYS. */
gboolean entrant_is_key(const char *key);

/* Fails if entrant_new would refuse this word, whatever the others are. */
gboolean entrant_check_word(const char *word, GError **error);

/* Whether the word adds to the earlier ones with its key, instead of replacing them. */
gboolean entrant_word_accumulates(const char *word);

/* Whether `word` is one of the words without "=" that may stand among an entrant's keys. */
gboolean entrant_is_bare_word(const char *word);

/* Splits KEY=VALUE into slices of `word`. Returns FALSE unless KEY is option.NAME or consists of
 * letters, digits and underscores, so that a command which contains "=" is not mistaken for one. */
gboolean split_key_value(const char *word, Word *key, const char **value);
