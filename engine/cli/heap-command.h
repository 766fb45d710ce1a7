/* What the subcommands `values`, `period` and `quotient` share. Each computes something about one
 * heap game, up to the heap that --to names. */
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

/* Parses the command line, with --to (described by `to_help`) added to the flags in `usage`, and
 * sets up the solver and the output. If it returns FALSE, it has printed the help or an error,
 * there is nothing to free, and the program should exit with `status`. */
gboolean study_begin(Study *study, Usage usage, const char *to_help, char **argv, int *status);

/* Flushes the output and frees everything. Returns `status`, or a failure if output was lost. */
int study_end(Study *study, int status);

/* Fails under --misere, in which nim-values do not decide the game. */
gboolean study_check_normal_play(const Study *study, GError **error);

/* Appends the line "period P preperiod N". */
void study_write_period(guint64 period, guint64 preperiod, GString *out);
