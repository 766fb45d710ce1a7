#pragma once

typedef enum { DIALECT_UGI, DIALECT_UCI } Dialect;

/* Also the command that opens the handshake. */
static inline const char *dialect_name(Dialect dialect) {
  return dialect == DIALECT_UCI ? "uci" : "ugi";
}
