/* `go`: the `info` lines and the `bestmove`. */
#pragma once

#include "protocol/session.h"

/* Prints the `info` lines, and `bestmove` too unless that must wait: see `session->hold`. */
gboolean go_start(Session *session, const char *text, GError **error);

/* Prints the `bestmove` that was held back. */
void go_finish(Session *session);
