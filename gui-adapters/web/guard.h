/* The guard decides which requests the server accepts. Any web page that the user visits can send
 * requests to loopback, and libsoup checks nothing itself. So the guard refuses a request whose
 * Host or Origin is not ours, a POST without the secret token, and a body of unknown or excessive
 * size. It also adds the security headers to every response. */
#pragma once

#include "web/http.h"

typedef struct {
  char *token; /* the secret in the address that bouton-web prints */
  guint port;
} Guard;

/* Makes a random token, and from then on checks every request to the server before its body is
 * read. `port` is the port on which the server listens. The guard must outlive the server. Fails if
 * the system gives no random bytes. */
gboolean guard_init(Guard *guard, SoupServer *server, guint port, GError **error);
void guard_clear(Guard *guard);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Guard, guard_clear)
