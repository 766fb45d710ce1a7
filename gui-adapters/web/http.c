#include "web/http.h"

#include "base/error.h"
#include "base/text.h"

#define MAX_ERROR_LENGTH 1000
/* Parsed values can take a hundred times the room of their text. */
#define MAX_JSON_MIB 2

json_t *http_parse_json(const char *body, gsize length, GError **error) {
  if (length > MAX_JSON_MIB << 20) {
    (void)limit_error(error, "a JSON body is at most %d MiB", MAX_JSON_MIB);
    return NULL;
  }
  json_t *object = json_read_object((Word){.text = body, .length = length}, error);
  if (object == NULL)
    g_prefix_error(error, "the body is ");
  return object;
}

static gboolean is_absent(const json_t *member) {
  return member == NULL || json_is_null(member);
}

gboolean http_get_string(json_t *body, const char *key, const char **value, GError **error) {
  const json_t *member = json_object_get(body, key);
  if (!json_is_string(member))
    return is_absent(member) || input_error(error, "%s must be a string", key);
  *value = json_string_value(member);
  return TRUE;
}

gboolean http_get_boolean(json_t *body, const char *key, gboolean *value, GError **error) {
  const json_t *member = json_object_get(body, key);
  if (!json_is_boolean(member))
    return is_absent(member) || input_error(error, "%s must be true or false", key);
  *value = json_is_true(member);
  return TRUE;
}

gboolean http_get_number(json_t *body, const char *key, guint64 max, guint64 *value,
                         GError **error) {
  const json_t *member = json_object_get(body, key);
  if (!json_is_integer(member))
    return is_absent(member) || input_error(error, "%s must be a whole number", key);
  json_int_t number = json_integer_value(member);
  if (number < 0 || (guint64)number > max)
    return input_error(error, "%s must be from 0 to %" G_GUINT64_FORMAT, key, max);
  *value = (guint64)number;
  return TRUE;
}

JsonWriter http_begin_reply(void) {
  JsonWriter reply = {.out = g_string_new(NULL)};
  json_begin_object(&reply);
  return reply;
}

void http_reply(SoupServerMessage *message, guint status, JsonWriter *reply) {
  json_end_object(reply);
  gsize length = reply->out->len;
  soup_server_message_set_status(message, status, NULL);
  soup_server_message_set_response(message, "application/json", SOUP_MEMORY_TAKE,
                                   g_string_free(g_steal_pointer(&reply->out), FALSE), length);
}

void http_discard_reply(JsonWriter *reply) {
  if (reply->out != NULL)
    g_string_free(g_steal_pointer(&reply->out), TRUE);
}

void http_reply_error(SoupServerMessage *message, guint status, const char *reason) {
  JsonWriter reply = http_begin_reply();
  g_autofree char *printable = text_printable(word_of(reason), MAX_ERROR_LENGTH);
  json_add_string(&reply, "error", printable);
  http_reply(message, status, &reply);
}
