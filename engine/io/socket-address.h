/* The address of a listening engine: `unix:PATH`, `tcp:PORT` or `tcp:HOST:PORT`. An IPv6 host is
 * written in brackets, as in `tcp:[::1]:4000`. */
#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include "base/error.h"

/* It owns no memory. */
typedef struct {
  gboolean is_unix;
  struct sockaddr_un path; /* If it is a Unix socket. */
  char host[256];          /* Otherwise. `tcp:PORT` means 127.0.0.1. */
  guint16 port;
} SocketAddress;

/* Whether the text is meant as an address, well formed or not. */
gboolean socket_address_has_scheme(const char *text);

gboolean socket_address_parse(SocketAddress *address, const char *text, GError **error);

/* Makes a TCP socket send each write at once. Otherwise the system may hold a short line back for
 * 40 ms, in the hope of more. It does nothing to a Unix socket. */
void socket_disable_delay(int fd);
