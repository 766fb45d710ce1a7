/* JSON in and out of a request. */
#pragma once

#include <json-glib/json-glib.h>
#include <libsoup/soup.h>

/* A request's body, which must be an object. */
JsonObject *http_parse_json(const char *body, gsize length, GError **error);

/* A member that is absent leaves the value as it is. One of another type is an error. */
gboolean http_get_text(JsonObject *body, const char *key, const char **value, GError **error);
gboolean http_get_flag(JsonObject *body, const char *key, gboolean *value, GError **error);
gboolean http_get_count(JsonObject *body, const char *key, guint64 max, guint64 *value,
                        GError **error);

/* Takes the object. */
void http_reply(SoupServerMessage *message, guint status, JsonObject *reply);

/* Replies {"error": why}. */
void http_refuse(SoupServerMessage *message, guint status, const char *why);
