/* `bouton --listen`: serves the protocol to many clients on a socket.
 *
 * The daemon forks a process for each client, which holds an ordinary conversation with the socket
 * as its standard input and output. So clients share no memory, and one cannot crash or block
 * another. The daemon itself never reads a conversation. It only watches each connection, to kill
 * the engine of a client that has left.
 *
 * It starts no thread and uses no GLib main loop, because neither would survive a fork. */
#pragma once

#include "protocol/listener.h"
#include "protocol/session.h"

#define DAEMON_DEFAULT_MAX_CLIENTS 64
#define DAEMON_MAX_CLIENTS 10000
#define DAEMON_DEFAULT_IDLE_SECONDS 600

/* Prints "listening on ...", and serves clients until SIGTERM, SIGINT or SIGHUP. Each conversation
 * starts with these options and this mode. Returns the exit status. */
int daemon_run(const Listener *listener, guint max_clients, const Options *options, Mode mode);
