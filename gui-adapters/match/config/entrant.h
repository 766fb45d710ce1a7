/* An entrant is one competitor in a tournament: a command, with its name, options and time control.
 * It is described by KEY=VALUE words, as in `-engine cmd=./bot name=Bot option.Hash=16`. While
 * games are played, an entrant may have several processes, each of which is an Engine. */
#pragma once

#include "driver/clock.h"
#include "driver/engine.h"

#define MAX_ENTRANTS 1000

typedef struct {
  char *name;
  gboolean has_explicit_name; /* It was given by name=, not derived from the command. */
  EngineSpec spec;
  TimeControl control;
  gboolean restart_each_game;
  GStrv setoption_lines; /* What it is sent at start-up. NULL until it passes the start-up check. */
} Entrant;

/* Makes an entrant from the words of -each (`shared`) and its `own` words, which override them.
 * Returns NULL on error. No program is started. */
Entrant *entrant_new(GStrv shared, GStrv own, GError **error);
void entrant_free(gpointer entrant);

/* Appends " (2)", " (3)" and so on to derived names that are already taken. Fails if two explicit
 * names are the same. */
gboolean entrants_make_names_unique(GPtrArray *entrants, GError **error);

/* Returns the words of an entrant that is given only by its command. The caller frees them. */
GStrv entrant_words_of_command(const char *command);

/* Reads an -engines file, in which each line is a command or the words of -engine, and appends a
 * GStrv to `engine_words` for each. It stops once there are more than MAX_ENTRANTS, which the
 * caller must refuse. `error` must not be NULL. */
gboolean entrant_words_of_file(const char *path, GPtrArray *engine_words, GError **error);

/* Whether `word` is one of the words without "=" that may stand among an entrant's keys. */
gboolean entrant_is_bare_word(const char *word);

/* Splits KEY=VALUE into slices of `word`. Returns FALSE unless KEY is option.NAME or consists of
 * letters, digits and underscores, so that a command which contains "=" is not mistaken for one. */
gboolean split_key_value(const char *word, Word *key, const char **value);
