/* Steps through the words that follow a flag. A value may also be joined to it, as in --rounds=5.
 */
#pragma once

#include "match/config/config.h"

typedef struct {
  Config *config;
  struct DeferredFlags *deferred;
  char **next;              /* The first word of the command line that has not been read. */
  const char *flag;         /* The name of the flag being read, without its dashes. */
  const char *inline_value; /* The VALUE of --flag=VALUE until it is read; otherwise NULL. */
} Parser;

/* A lone dash (standard input) and a negative number are values, not flags. */
gboolean is_flag(const char *word);

/* Returns the flag's next value without consuming it, or NULL if there is none. */
const char *parser_peek(const Parser *parser);

/* Consumes the next value only if it is `word`. */
gboolean parser_accept(Parser *parser, const char *word);

/* These consume the next value, and fail if there is none. */
gboolean parser_next_value(Parser *parser, const char **value, GError **error);
gboolean parser_next_number(Parser *parser, guint64 min, guint64 max, guint64 *number,
                            GError **error);

/* Consumes the next value only if it has the form KEY=VALUE. `key` points into that word, so the
 * string `key->text` is the whole of KEY=VALUE. */
gboolean parser_next_key_value(Parser *parser, Word *key, const char **value);
