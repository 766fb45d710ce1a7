/* The engine's main loop, on standard input and output. */
#pragma once

#include "protocol/session.h"

/* Returns the exit status. */
int serve(const Options *options, Mode mode);
