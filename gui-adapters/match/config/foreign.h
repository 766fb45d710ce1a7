/* The flags and keys of fastchess and cutechess-cli that we know but do not carry out. One that
 * cannot change a result here is ignored with a note, and any other is refused by name.
 * other-managers.md lists them for the user. */
#pragma once

#include "match/config/flag-parser.h"

/* If the parser's flag is foreign, consumes its values, remarks on it and returns TRUE. */
gboolean foreign_read_flag(Parser *parser);

/* If `word` is a foreign key of `flag`, remarks on it and returns TRUE. The word is KEY=VALUE or a
 * bare word, and the flag is named without its dash. The keys of -each count as those of -engine.
 */
gboolean foreign_read_key(const char *flag, const char *word, Remarks *remarks);

/* Whether `word` is such a key. */
gboolean foreign_is_key(const char *flag, const char *word);
