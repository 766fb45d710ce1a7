/* Connects to an engine that listens on a socket, such as `bouton --listen`. */
#pragma once

#include "base/error.h"

/* Returns a non-blocking socket connected to `unix:PATH` or `tcp:HOST:PORT`, or -1 with a
 * BOUTON_ERROR_HOST whose message is a predicate. It blocks while it connects, which on one machine
 * takes no time, and is given up after `timeout_ms`. */
int connection_open(const char *address, guint timeout_ms, GError **error);

/* Returns a shell command that joins its standard input and output to that address. */
char *connection_to_shell_command(const char *address);
