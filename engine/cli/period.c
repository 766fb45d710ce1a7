/* `bouton period`: proves that a game's nim-values repeat. */
#include "cli/heap-command.h"
#include "cli/interrupt.h"
#include "cli/subcommands.h"

#define DEFAULT_TO (1 << 20)

static int prove(HeapCommand *command) {
  g_autoptr(GError) error = NULL;
  Period period;
  if (!heap_command_check_normal_play(command, &error) ||
      !solver_period(command->solver, command->to, &period, &error))
    return print_failure("%s", error->message);
  status_line_erase(&command->progress.line);
  if (period.length == 0 && interrupt_has_come())
    return heap_command_fail_interrupted(command, period.last_heap);
  if (period.length == 0)
    return print_failure(
        "no period is proven up to heap %" G_GUINT64_FORMAT "; %s", period.last_heap,
        period.last_heap == command->to ? "--to looks further"
                                        : effort_explain_unknown(solver_effort(command->solver)));
  heap_command_write_period(period.length, period.preperiod, command->output.text);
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
  HeapCommand command;
  int status;
  if (!heap_command_begin(&command, usage, "Give up after this heap (default: 1048576)", argv,
                          &status))
    return status;
  command.to = command.has_to ? command.to : DEFAULT_TO;
  command.progress.last_heap = command.to;
  command.progress.may_end_early = TRUE;
  return heap_command_end(&command, prove(&command));
}
