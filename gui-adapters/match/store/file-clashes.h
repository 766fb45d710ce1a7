/* Refuses a command line on which two outputs, or an output and an input, are one file. */
#pragma once

#include "match/config/config.h"

/* Call this before anything is opened for writing. */
gboolean file_clashes_check(const Config *config, GError **error);
