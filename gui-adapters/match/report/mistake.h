/* Describes an entrant's smallest mistake, for the text results and for its feedback file. */
#pragma once

#include "match/config/config.h"
#include "match/report/replay-command.h"

/* Appends the mistake, with a shell command that explains it. If the entrant was started in this
 * run, adds a command that gives it the position again. Appends nothing if it made no mistake. */
void mistake_write(const EntrantStats *stats, const Config *config, Audience audience,
                   GString *out);
