/* The commands `perft N` and `go perft N`, which print what analysis/perft.h counts. */
#pragma once

#include "protocol/session.h"

/* Starts the count that `text`, the words after `perft`, asks for. Its last line always begins
 * `Nodes searched:`. It reports errors itself, because that line must follow them, and so always
 * returns TRUE. */
gboolean perft_command_start(Session *session, const char *text, GError **error);
