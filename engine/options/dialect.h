/* UGI and UCI: the two ways of saying the same things. */
#pragma once

#include "base/text.h"

typedef enum { DIALECT_UGI, DIALECT_UCI } Dialect;

/* Also the command that opens the handshake. */
static inline const char *dialect_name(Dialect dialect) {
  return dialect == DIALECT_UCI ? "uci" : "ugi";
}

/* The error speaks of `what`. */
static inline gboolean dialect_parse(Word word, const char *what, Dialect *dialect,
                                     GError **error) {
  *dialect = word_is(word, "uci") ? DIALECT_UCI : DIALECT_UGI;
  return word_is(word, dialect_name(*dialect)) ||
         input_error(error, "%s must be ugi or uci, not %s", what, QUOTED(word));
}
