#include "web/guard.h"

#include <errno.h>
#include <sys/random.h>

#include "base/text.h"

/* Browsers leave it out of an address. */
#define HTTP_PORT 80
#define POLICY                                                                                     \
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "  \
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "                                  \
  "require-trusted-types-for 'script'"

static gboolean is_ours(const Guard *guard, const char *scheme, const char *address) {
  const char *const hosts[] = {"127.0.0.1", "localhost"};
  for (gsize i = 0; address != NULL && i < G_N_ELEMENTS(hosts); i++) {
    g_autofree char *bare = g_strconcat(scheme, hosts[i], NULL);
    g_autofree char *full = g_strdup_printf("%s:%u", bare, guard->port);
    if (g_str_equal(address, full) || (guard->port == HTTP_PORT && g_str_equal(address, bare)))
      return TRUE;
  }
  return FALSE;
}

/* The time taken does not tell how much of a guess was right. */
static gboolean is_token(const Guard *guard, const char *guess) {
  if (guess == NULL || strlen(guess) != strlen(guard->token))
    return FALSE;
  int difference = 0;
  for (gsize i = 0; guess[i] != '\0'; i++)
    difference |= guess[i] ^ guard->token[i];
  return difference == 0;
}

static void screen(SoupServerMessage *message, gpointer data) {
  const Guard *guard = data;
  SoupMessageHeaders *reply = soup_server_message_get_response_headers(message);
  soup_message_headers_replace(reply, "Content-Security-Policy", POLICY);
  soup_message_headers_replace(reply, "X-Content-Type-Options", "nosniff");
  soup_message_headers_replace(reply, "Referrer-Policy", "same-origin");
  soup_message_headers_replace(reply, "Cache-Control", "no-store");
  /* libsoup 3.2 never closes a kept-alive socket that the client has left. */
  soup_message_headers_replace(reply, "Connection", "close");

  SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);
  const char *origin = soup_message_headers_get_one(headers, "Origin");
  if (!is_ours(guard, "", soup_message_headers_get_one(headers, "Host")) ||
      (origin != NULL && !is_ours(guard, "http://", origin)))
    http_refuse(message, SOUP_STATUS_FORBIDDEN, "this server answers only its own page");
  else if (soup_server_message_get_method(message) == SOUP_METHOD_POST &&
           !is_token(guard, soup_message_headers_get_one(headers, "X-Bouton-Token")))
    http_refuse(message, SOUP_STATUS_FORBIDDEN,
                "the token is wrong; open the address that bouton-web printed");
  else if (soup_message_headers_get_encoding(headers) == SOUP_ENCODING_CHUNKED)
    http_refuse(message, SOUP_STATUS_LENGTH_REQUIRED, "a request needs a Content-Length");
  else if ((guint64)soup_message_headers_get_content_length(headers) > GUARD_BODY_LIMIT)
    http_refuse(message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE, "a request holds at most 16 MiB");

  /* libsoup reads the body of a refused request all the same. */
  if (soup_server_message_get_status(message) != 0 ||
      soup_server_message_get_method(message) != SOUP_METHOD_POST)
    soup_message_body_set_accumulate(soup_server_message_get_request_body(message), FALSE);
}

static void on_request(G_GNUC_UNUSED SoupServer *server, SoupServerMessage *message,
                       gpointer guard) {
  g_signal_connect(message, "got-headers", G_CALLBACK(screen), guard);
}

gboolean guard_init(Guard *guard, SoupServer *server, guint port, GError **error) {
  /* GLib's random numbers are not fit for a secret. */
  guint32 secret[4];
  if (getentropy(secret, sizeof secret) != 0)
    return input_error(error, "cannot make a token: %s", g_strerror(errno));
  *guard = (Guard){g_strdup_printf("%08x%08x%08x%08x", secret[0], secret[1], secret[2], secret[3]),
                   port};
  g_signal_connect(server, "request-started", G_CALLBACK(on_request), guard);
  return TRUE;
}

void guard_clear(Guard *guard) {
  g_free(guard->token);
}
