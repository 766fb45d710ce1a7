#include "web/http.h"

#include "base/text.h"

/* JSON-GLib recurses into nested values and boxes each one, and no request has a use for many. */
#define MOST_PUNCTUATION 200

/* It also leaks the first of two values, so there must be one object and nothing else. */
static gboolean is_small(const char *text, gsize length) {
  guint count = 0;
  int depth = 0;
  gboolean in_string = FALSE;
  for (gsize i = 0; i < length; i++) {
    char c = text[i];
    if (depth <= 0 && !g_ascii_isspace(c) && (c != '{' || count > 0))
      return FALSE;
    if (in_string && c == '\\') {
      i++;
    } else if (c == '"') {
      in_string = !in_string;
    } else if (!in_string) {
      if (c == '\'' || c == '/' || c == '#')
        return FALSE; /* extensions, which could hide brackets from this count */
      count += c == '[' || c == '{' || c == ',';
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    }
  }
  return count <= MOST_PUNCTUATION;
}

JsonObject *http_parse_json(const char *body, gsize length, GError **error) {
  g_autoptr(JsonParser) parser = json_parser_new();
  if (length > 0 && is_small(body, length) &&
      json_parser_load_from_data(parser, body, (gssize)length, NULL) &&
      json_parser_get_root(parser) != NULL && JSON_NODE_HOLDS_OBJECT(json_parser_get_root(parser)))
    return json_node_dup_object(json_parser_get_root(parser));
  (void)input_error(error, "the body must be one flat JSON object");
  return NULL;
}

/* NULL if it is absent, or with an error if it has another type. */
static JsonNode *member(JsonObject *body, const char *key, GType type, const char *type_name,
                        GError **error) {
  JsonNode *node = json_object_get_member(body, key);
  if (node == NULL || JSON_NODE_HOLDS_NULL(node))
    return NULL;
  return json_node_get_value_type(node) == type ||
                 input_error(error, "%s must be %s", key, type_name)
             ? node
             : NULL;
}

gboolean http_get_text(JsonObject *body, const char *key, const char **value, GError **error) {
  JsonNode *node = member(body, key, G_TYPE_STRING, "a string", error);
  if (node != NULL)
    *value = json_node_get_string(node);
  return *error == NULL;
}

gboolean http_get_flag(JsonObject *body, const char *key, gboolean *value, GError **error) {
  JsonNode *node = member(body, key, G_TYPE_BOOLEAN, "true or false", error);
  if (node != NULL)
    *value = json_node_get_boolean(node);
  return *error == NULL;
}

gboolean http_get_count(JsonObject *body, const char *key, guint64 max, guint64 *value,
                        GError **error) {
  JsonNode *node = member(body, key, G_TYPE_INT64, "a whole number", error);
  if (node != NULL && (*value = (guint64)json_node_get_int(node)) > max)
    return input_error(error, "%s must be from 0 to %" G_GUINT64_FORMAT, key, max);
  return *error == NULL;
}

void http_reply(SoupServerMessage *message, guint status, JsonObject *reply) {
  g_autoptr(JsonNode) root = json_node_new(JSON_NODE_OBJECT);
  json_node_take_object(root, reply);
  char *text = json_to_string(root, FALSE);
  soup_server_message_set_status(message, status, NULL);
  soup_server_message_set_response(message, "application/json", SOUP_MEMORY_TAKE, text,
                                   strlen(text));
}

void http_refuse(SoupServerMessage *message, guint status, const char *why) {
  JsonObject *reply = json_object_new();
  g_autofree char *printable = text_printable(word_of(why), 1000);
  json_object_set_string_member(reply, "error", printable);
  http_reply(message, status, reply);
}
