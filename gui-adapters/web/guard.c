#include "web/guard.h"

#include <errno.h>
#include <sys/random.h>

#include "base/text.h"

#define MAX_BODY_BYTES (16 << 20)

/* Browsers leave this port out of the Host and Origin headers. */
#define DEFAULT_HTTP_PORT 80

/* The page may load only our own files and talk only to us, and no other page may frame it. */
#define CONTENT_SECURITY_POLICY                                                                    \
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "  \
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "                                  \
  "require-trusted-types-for 'script'"

/* Whether `address`, which may be NULL, is `scheme` followed by the host and port of this
 * server. */
static gboolean is_our_address(const Guard *guard, const char *scheme, const char *address) {
  const char *const hosts[] = {"127.0.0.1", "localhost"};
  for (gsize i = 0; address != NULL && i < G_N_ELEMENTS(hosts); i++) {
    g_autofree char *without_port = g_strconcat(scheme, hosts[i], NULL);
    g_autofree char *with_port = g_strdup_printf("%s:%u", without_port, guard->port);
    if (g_str_equal(address, with_port) ||
        (guard->port == DEFAULT_HTTP_PORT && g_str_equal(address, without_port)))
      return TRUE;
  }
  return FALSE;
}

/* Compares in constant time, so that the time taken does not reveal how much of a guess is
 * right. */
static gboolean is_correct_token(const Guard *guard, const char *guess) {
  if (guess == NULL || strlen(guess) != strlen(guard->token))
    return FALSE;
  int difference = 0;
  for (gsize i = 0; guess[i] != '\0'; i++)
    difference |= guess[i] ^ guard->token[i];
  return difference == 0;
}

static void set_response_headers(SoupServerMessage *message) {
  SoupMessageHeaders *headers = soup_server_message_get_response_headers(message);
  soup_message_headers_replace(headers, "Content-Security-Policy", CONTENT_SECURITY_POLICY);
  soup_message_headers_replace(headers, "X-Content-Type-Options", "nosniff");
  soup_message_headers_replace(headers, "Referrer-Policy", "same-origin");
  soup_message_headers_replace(headers, "Cache-Control", "no-store");
  /* libsoup 3.2 never closes a kept-alive socket that the client has left. */
  soup_message_headers_replace(headers, "Connection", "close");
}

/* Sets an error response if the request is not allowed. libsoup then calls no handler for it. */
static void refuse_if_not_allowed(const Guard *guard, SoupServerMessage *message) {
  SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);
  const char *origin = soup_message_headers_get_one(headers, "Origin");
  if (!is_our_address(guard, "", soup_message_headers_get_one(headers, "Host")) ||
      (origin != NULL && !is_our_address(guard, "http://", origin)))
    http_reply_error(message, SOUP_STATUS_FORBIDDEN, "this server answers only its own page");
  else if (soup_server_message_get_method(message) == SOUP_METHOD_POST &&
           !is_correct_token(guard, soup_message_headers_get_one(headers, "X-Bouton-Token")))
    http_reply_error(message, SOUP_STATUS_FORBIDDEN,
                     "the token is wrong; open the address that bouton-web printed");
  else if (soup_message_headers_get_encoding(headers) == SOUP_ENCODING_CHUNKED)
    http_reply_error(message, SOUP_STATUS_LENGTH_REQUIRED, "a request needs a Content-Length");
  else if ((guint64)soup_message_headers_get_content_length(headers) > MAX_BODY_BYTES)
    http_reply_error(message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE,
                     "a request holds at most 16 MiB");
}

static void on_got_headers(SoupServerMessage *message, gpointer guard) {
  set_response_headers(message);
  refuse_if_not_allowed(guard, message);

  /* libsoup 3.2 would answer a range by itself, and sends no body if the range passes the end. Our
   * files are small, and HTTP lets a server ignore this header. */
  soup_message_headers_remove(soup_server_message_get_request_headers(message), "Range");

  /* libsoup reads a request's body even if we have no use for it. It must not keep such a body in
   * memory, or anyone could exhaust that memory. */
  gboolean is_refused = soup_server_message_get_status(message) != SOUP_STATUS_NONE;
  if (is_refused || soup_server_message_get_method(message) != SOUP_METHOD_POST)
    soup_message_body_set_accumulate(soup_server_message_get_request_body(message), FALSE);
}

static void on_request_started(G_GNUC_UNUSED SoupServer *server, SoupServerMessage *message,
                               gpointer guard) {
  g_signal_connect(message, "got-headers", G_CALLBACK(on_got_headers), guard);
}

gboolean guard_init(Guard *guard, SoupServer *server, guint port, GError **error) {
  /* GLib's random numbers are predictable, so the secret comes from the operating system. */
  guint32 secret[4];
  if (getentropy(secret, sizeof secret) != 0)
    return host_error(error, "cannot make a token: %s", g_strerror(errno));
  *guard = (Guard){g_strdup_printf("%08x%08x%08x%08x", secret[0], secret[1], secret[2], secret[3]),
                   port};
  g_signal_connect(server, "request-started", G_CALLBACK(on_request_started), guard);
  return TRUE;
}

void guard_clear(Guard *guard) {
  g_free(guard->token);
}
