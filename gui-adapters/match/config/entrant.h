/* An engine as it is entered: `-engine cmd=... name=... option.NAME=...`. */
#pragma once

#include "driver/clock.h"
#include "driver/engine.h"

#define ENTRANT_LIMIT 1000

typedef struct {
  char *name;
  gboolean has_own_name;
  EngineSpec spec;
  TimeControl control;
  gboolean restart; /* before every game */
  GStrv setup;      /* the `setoption` lines that it gets; NULL until it has been tried */
} Entrant;

/* `shared` are the words of -each, and `own` those that override them. */
Entrant *entrant_new(GStrv shared, GStrv own, GError **error);
void entrant_free(gpointer entrant);

/* Numbers the default names that clash. Fails if given names do. */
gboolean entrants_make_names_unique(GPtrArray *entrants, GError **error);

/* The words for one that is given by its command alone. */
GStrv entrant_words_of_command(const char *command);

/* Adds the words for each line of a file: a command, or the words of -engine. */
gboolean entrant_words_of_file(const char *path, GPtrArray *word_lists, GError **error);

/* Splits KEY=VALUE. FALSE if the word is not of that form. */
gboolean split_key(const char *word, Word *key, const char **value);
