/* The `go` command, which prints `info` lines and then one `bestmove`. */
#pragma once

#include "protocol/session.h"

/* Starts the search that `text`, the words after `go`, asks for. It reports errors itself, because
 * a `bestmove` must follow them, and so always returns TRUE. It passes `go perft` on to
 * perft-command.h. */
gboolean go_start(Session *session, const char *text, GError **error);

/* Prints `bestmove` if one is due, the search has ended, and no `infinite` or `ponder` holds it
 * back. Otherwise it does nothing. */
void go_finish(Session *session);
