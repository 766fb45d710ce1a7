/* The engine's main loop, on standard input and output. */
#pragma once

#include "protocol/session.h"

/* Exit statuses that only a conversation with a client of the daemon can have. */
enum { SERVE_EXIT_IDLE = 3, SERVE_EXIT_WEB_REQUEST = 4 };

/* Holds one conversation, until `quit` or the end of the input. Returns the exit status. */
int serve(const Options *options, Mode mode);
