#include "web/http.h"

#include "base/text.h"
#include "json/validator.h"

#define MAX_ERROR_LENGTH 1000

JsonObject *http_parse_json(const char *body, gsize length, GError **error) {
  if (!json_validate_object(body, length, error))
    return NULL;
  g_autoptr(JsonParser) parser = json_parser_new();
  if (!json_parser_load_from_data(parser, body, (gssize)length, error))
    return NULL;
  return json_node_dup_object(json_parser_get_root(parser));
}

/* Returns NULL if the member is absent or null. If it has the wrong type, sets the error as
 * well. */
static JsonNode *get_member(JsonObject *body, const char *key, GType type, const char *type_name,
                            GError **error) {
  JsonNode *node = json_object_get_member(body, key);
  if (node == NULL || JSON_NODE_HOLDS_NULL(node))
    return NULL;
  if (json_node_get_value_type(node) != type) {
    (void)input_error(error, "%s must be %s", key, type_name);
    return NULL;
  }
  return node;
}

gboolean http_get_string(JsonObject *body, const char *key, const char **value, GError **error) {
  JsonNode *node = get_member(body, key, G_TYPE_STRING, "a string", error);
  if (node != NULL)
    *value = json_node_get_string(node);
  return *error == NULL;
}

gboolean http_get_boolean(JsonObject *body, const char *key, gboolean *value, GError **error) {
  JsonNode *node = get_member(body, key, G_TYPE_BOOLEAN, "true or false", error);
  if (node != NULL)
    *value = json_node_get_boolean(node);
  return *error == NULL;
}

gboolean http_get_number(JsonObject *body, const char *key, guint64 max, guint64 *value,
                         GError **error) {
  JsonNode *node = get_member(body, key, G_TYPE_INT64, "a whole number", error);
  if (node == NULL)
    return *error == NULL;
  /* A negative number becomes a huge one, and so is refused too. */
  *value = (guint64)json_node_get_int(node);
  if (*value > max)
    return input_error(error, "%s must be from 0 to %" G_GUINT64_FORMAT, key, max);
  return TRUE;
}

void http_reply(SoupServerMessage *message, guint status, JsonObject *reply) {
  g_autoptr(JsonNode) root = json_node_new(JSON_NODE_OBJECT);
  json_node_take_object(root, reply);
  char *text = json_to_string(root, FALSE);
  soup_server_message_set_status(message, status, NULL);
  soup_server_message_set_response(message, "application/json", SOUP_MEMORY_TAKE, text,
                                   strlen(text));
}

void http_reply_error(SoupServerMessage *message, guint status, const char *reason) {
  JsonObject *reply = json_object_new();
  g_autofree char *printable = text_printable(word_of(reason), MAX_ERROR_LENGTH);
  json_object_set_string_member(reply, "error", printable);
  http_reply(message, status, reply);
}
