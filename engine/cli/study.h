/* What `values`, `period` and `quotient` share: each studies one heap game up to some heap. */
#pragma once

#include "cli/meter.h"
#include "io/output.h"
#include "options/flags.h"
#include "solve/solver.h"

typedef struct {
  Solver *solver;
  guint64 to;
  gboolean has_to;
  Meter meter;
  Output output;
} Study;

/* Adds --to to the usage's flags. FALSE means exit with `status`. */
gboolean study_begin(Study *study, Usage usage, const char *to_help, char **argv, int *status);

/* Returns the exit status. */
int study_end(Study *study, int status);

gboolean study_check_normal_play(const Study *study, GError **error);
void study_write_period(guint64 period, guint64 preperiod, GString *out);
