/* The engine's main loop, on standard input and output. */
#pragma once

#include "protocol/session.h"

/* Holds one conversation, until `quit` or the end of the input. Returns the exit status. */
int serve(const Options *options, Mode mode);
