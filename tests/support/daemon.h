/* Starting `bouton --listen`, and talking to it as a client. Every wait ends by DEADLINE_SECONDS.
 */
#pragma once

#include "support/process.h"

/* Starts `bouton FLAGS --listen ADDRESS` in the scratch folder, and waits until it listens. */
Process *daemon_start(const Scratch *scratch, const char *address, const char *flags);

/* The address that it printed, such as "tcp:127.0.0.1:40213". */
char *daemon_address(const Process *daemon);

/* The process ids (GPid) of its engines are pid_descendants(daemon->pid). This counts them. */
guint daemon_count_engines(const Process *daemon);

/* Returns a connected socket. A Unix socket's path is relative to the scratch folder. */
int client_connect(const Scratch *scratch, const char *address);

void client_send(int fd, const char *text);

/* Reads up to the end of the first line that begins with `word`. */
char *client_read_until(int fd, const char *word);

/* Reads until the daemon closes the connection, and then closes the socket. */
char *client_read_all(int fd);

/* Connects, sends the text, closes its sending side, and returns all that comes back. */
char *client_converse(const Scratch *scratch, const char *address, const char *text);
