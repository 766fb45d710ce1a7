#include "match/config/flag-parser.h"

gboolean is_flag(const char *word) {
  return word[0] == '-' && word[1] != '\0' && !g_ascii_isdigit(word[1]);
}

const char *parser_peek(const Parser *parser) {
  if (parser->inline_value != NULL)
    return parser->inline_value;
  return *parser->next == NULL || is_flag(*parser->next) ? NULL : *parser->next;
}

gboolean parser_accept(Parser *parser, const char *word) {
  return g_strcmp0(parser_peek(parser), word) == 0 && parser_next_value(parser, &word, NULL);
}

gboolean parser_next_value(Parser *parser, const char **value, GError **error) {
  if (parser_peek(parser) == NULL)
    return input_error(error, "-%s needs a value", parser->flag);
  *value = parser->inline_value != NULL ? g_steal_pointer(&parser->inline_value) : *parser->next++;
  return TRUE;
}

gboolean parser_next_number(Parser *parser, guint64 min, guint64 max, guint64 *number,
                            GError **error) {
  const char *value;
  g_autofree char *what = g_strconcat("-", parser->flag, NULL);
  return parser_next_value(parser, &value, error) &&
         word_to_range(word_of(value), what, min, max, number, error);
}

gboolean parser_next_key_value(Parser *parser, Word *key, const char **value) {
  const char *word = parser_peek(parser);
  return word != NULL && split_key_value(word, key, value) &&
         parser_next_value(parser, &word, NULL);
}
