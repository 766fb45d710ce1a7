/* What `values`, `period` and `quotient` share: each studies one heap game up to some heap. */
#pragma once

#include "cli/flags.h"
#include "cli/meter.h"
#include "protocol/output.h"

typedef struct {
  Options options;
  guint64 to;
  gboolean has_to;
  Effort effort;
  Meter meter;
  Output output;
} Study;

/* Adds --to to the usage's flags, and checks the rules. FALSE means exit with `status`. */
gboolean study_begin(Study *study, Usage usage, const char *to_help, char **argv, int *status);

/* Returns the exit status. */
int study_end(Study *study, int status);
