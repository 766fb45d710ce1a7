/* `go`: the `info` lines and the `bestmove`. */
#pragma once

#include "protocol/session.h"

/* Starts the search, which prints the `info` lines. */
gboolean go_start(Session *session, const char *text, GError **error);

/* Prints `bestmove`, if one is owed and the search is neither running nor held. */
void go_finish(Session *session);
