/* The two dialects of the protocol: UGI (Universal Game Interface) and UCI (Universal Chess
 * Interface). They say the same things, with a few different words. */
#pragma once

#include "base/text.h"

/* Bouton's extension for reporting an error. */
#define ERROR_LINE_PREFIX "info string error: "

/* The daemon's last line to a client that it closes for being idle. It tells the client that the
 * engine did not crash, even if a `go` was just then on its way. */
#define IDLE_CLOSE_LINE ERROR_LINE_PREFIX "the connection was idle for too long, and is closed"

typedef enum { DIALECT_UGI, DIALECT_UCI } Dialect;

/* Returns "ugi" or "uci", which is also the command that opens the handshake. */
static inline const char *dialect_name(Dialect dialect) {
  return dialect == DIALECT_UCI ? "uci" : "ugi";
}

/* Parses a dialect's name, ignoring case. The error message calls the value `what`. */
static inline gboolean dialect_parse(Word word, const char *what, Dialect *dialect,
                                     GError **error) {
  *dialect = word_is(word, "uci") ? DIALECT_UCI : DIALECT_UGI;
  if (!word_is(word, dialect_name(*dialect)))
    return input_error(error, "%s must be ugi or uci, not %s", what, QUOTED(word));
  return TRUE;
}
