/* Who may ask. Any web page can send requests to loopback, and libsoup checks nothing itself. */
#pragma once

#include "web/http.h"

#define GUARD_BODY_LIMIT (16 << 20)

typedef struct {
  char *token;
  guint port;
} Guard;

/* Makes the token, and screens every request to the server before its body is read. */
gboolean guard_init(Guard *guard, SoupServer *server, guint port, GError **error);
void guard_clear(Guard *guard);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Guard, guard_clear)
