/* Collects the words that describe entrants, from the command line or from an -engines file. */
#pragma once

#include "match/config/flag-parser.h"

/* Consumes the words of -engine or -each, and adds those that we carry out to `words`. The others
 * are remarked on. Fails if there is no word at all. */
gboolean entrant_words_read(Parser *parser, GStrvBuilder *words, GError **error);

/* Returns the words of an entrant that is given only by its command. The caller frees them. */
GStrv entrant_words_of_command(const char *command);

/* Reads an -engines file, which is a table, or has a command or the words of -engine on each line.
 * Appends a GStrv to `engine_words` for each entrant. `error` must not be NULL. */
gboolean entrant_words_of_file(const char *path, GPtrArray *engine_words, Remarks *remarks,
                               GError **error);

/* Warns of each setting to which -engine (`own`) and -each (`shared`) give different values, since
 * other managers would use the one that we drop. */
void entrant_words_warn_of_overrides(GStrv shared, GStrv own, Remarks *remarks);
