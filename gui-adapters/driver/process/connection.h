/* Connects to an engine that listens on a socket, such as `bouton --listen`. */
#pragma once

#include "driver/process/failure.h"

/* Returns a non-blocking socket connected to a valid `unix:PATH` or `tcp:HOST:PORT`, or -1 with a
 * FAULT_SHORTAGE. It blocks while it connects, which on one machine
 * takes no time, and is given up after `timeout_ms`. */
int connection_open(const char *address, guint timeout_ms, Failure *failure);

/* Returns a shell command that joins its standard input and output to that address. */
char *connection_to_shell_command(const char *address);
