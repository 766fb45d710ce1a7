/* Reading the JSON body of a request, and sending a JSON response. */
#pragma once

#include <libsoup/soup.h>

#include "io/json-writer.h"
#include "json/reader.h"

/* Parses a request's body, and returns an object that the caller owns. Returns NULL with an error
 * unless the body passes json_read_object and is at most 2 MiB. */
json_t *http_parse_json(const char *body, gsize length, GError **error);

/* Each of these reads one member of a body. If it is absent or null, `value` keeps the default that
 * the caller put there. A member of the wrong type is an error, and so is a number that is not from
 * 0 to `max`. A string belongs to `body`. */
gboolean http_get_string(json_t *body, const char *key, const char **value, GError **error);
gboolean http_get_boolean(json_t *body, const char *key, gboolean *value, GError **error);
gboolean http_get_number(json_t *body, const char *key, guint64 max, guint64 *value,
                         GError **error);

/* Returns a writer with an open object, for the members of a response. It owns its text, which
 * http_reply takes. */
JsonWriter http_begin_reply(void);

/* Ends the object, and sets the response to it. */
void http_reply(SoupServerMessage *message, guint status, JsonWriter *reply);

/* Frees the text of a reply, unless http_reply has taken it. */
void http_discard_reply(JsonWriter *reply);

/* Sets the response to {"error": reason}. */
void http_reply_error(SoupServerMessage *message, guint status, const char *reason);
