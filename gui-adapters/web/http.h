/* Reading the JSON body of a request, and sending a JSON response. */
#pragma once

#include <json-glib/json-glib.h>
#include <libsoup/soup.h>

/* Parses a request's body, and returns an object that the caller owns. Returns NULL with an error
 * unless the body passes json_validate_object. */
JsonObject *http_parse_json(const char *body, gsize length, GError **error);

/* Each of these reads one member of a body. If it is absent or null, `value` keeps the default that
 * the caller put there. A member of the wrong type is an error, and so is a number that is not from
 * 0 to `max`. A string belongs to `body`. Here `error` must not be NULL. */
gboolean http_get_string(JsonObject *body, const char *key, const char **value, GError **error);
gboolean http_get_boolean(JsonObject *body, const char *key, gboolean *value, GError **error);
gboolean http_get_number(JsonObject *body, const char *key, guint64 max, guint64 *value,
                         GError **error);

/* Sets the response to `reply`, and takes ownership of that object. */
void http_reply(SoupServerMessage *message, guint status, JsonObject *reply);

/* Sets the response to {"error": reason}. */
void http_reply_error(SoupServerMessage *message, guint status, const char *reason);
