/* `bouton period`: proves that a game's nim-values repeat. */
#include "cli/study.h"
#include "cli/subcommands.h"

#define DEFAULT_TO (1 << 20)

static int prove(Study *study) {
  g_autoptr(GError) error = NULL;
  Period period;
  if (!study_check_normal_play(study, &error) ||
      !solver_period(study->solver, study->to, &period, &error))
    return print_failure("%s", error->message);
  meter_erase(&study->meter);
  if (period.length == 0)
    return print_failure(
        "no period is proven up to heap %" G_GUINT64_FORMAT "; %s", period.last_heap,
        period.last_heap == study->to ? "--to looks further"
                                      : effort_explain_unknown(solver_effort(study->solver)));
  study_write_period(period.length, period.preperiod, study->output.text);
  return EXIT_SUCCESS;
}

int period_main(char **argv) {
  const Usage usage = {
      .name = "bouton period",
      .arguments = "--rules R",
      .summary = "Prove that a game's nim-values repeat, or say how far that was tried.",
      .examples = "Examples:\n"
                  "  bouton period --rules kayles\n"
                  "  bouton period --rules 0.376 --to 5000000",
  };
  Study study;
  int status;
  if (!study_begin(&study, usage, "Give up after this heap (default: 1048576)", argv, &status))
    return status;
  study.to = study.has_to ? study.to : DEFAULT_TO;
  return study_end(&study, prove(&study));
}
