/* The socket on which the daemon listens. The protocol has no authentication, so this is only ever
 * a Unix socket for its owner, or a TCP port on loopback. */
#pragma once

#include <sys/stat.h>

#include "io/socket-address.h"

typedef struct {
  int fd;     /* It is non-blocking. */
  char *name; /* The address with its real port, such as "tcp:127.0.0.1:40213". */
  char *path; /* The socket file that we made, or NULL. */
  struct stat file;
} Listener;

/* Listens at `address`, which is `systemd` for the socket that systemd passed us. A stale socket
 * file is replaced, and any other file is left alone. An address that is malformed or not on
 * loopback is a BOUTON_ERROR_INPUT. Call listener_close afterwards even if this fails. */
gboolean listener_open(Listener *listener, const char *address, GError **error);

/* Also removes the socket file, unless another has taken its place. */
void listener_close(Listener *listener);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listener, listener_close)
