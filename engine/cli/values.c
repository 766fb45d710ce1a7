/* `bouton values`: the nim-value of each heap, as in an OEIS b-file. */
#include "cli/heap-command.h"
#include "cli/subcommands.h"

/* Values are computed this many at a time. That is enough for the kernel to run at full speed, and
 * few enough that lines keep coming. */
#define LOOKAHEAD 16384

static int print_values(HeapCommand *command, guint64 from) {
  Solver *solver = command->solver;
  Effort *effort = solver_effort(solver);
  Output *output = &command->output;
  UInt128 value;
  for (guint64 heap = from;; heap++) {
    if ((heap - from) % LOOKAHEAD == 0) {
      guint64 ahead = heap + MIN(command->to - heap, LOOKAHEAD - 1);
      output_flush(output);
      solver_wide_heap_value(solver, ahead, &value);
      progress_line_erase(&command->progress);
    }
    NimSumStatus kind = solver_wide_heap_value(solver, heap, &value);
    if (kind == NIMSUM_NONE && solver_rules(solver)->n_games > 0)
      return print_failure("each game of a sum has its own values, so ask for one at a time");
    if (kind == NIMSUM_NONE)
      return print_failure("in %s a heap has no value of its own", solver_rules(solver)->name);
    if (kind == NIMSUM_UNKNOWN)
      return print_failure("stopped at heap %" G_GUINT64_FORMAT ": %s", (guint64)effort->reached,
                           effort_explain_unknown(effort));
    text_append_number(output->text, heap);
    g_string_append_c(output->text, ' ');
    uint128_write(value, output->text);
    g_string_append_c(output->text, '\n');
    if (!output_flush_if_full(output) || heap == command->to)
      return EXIT_SUCCESS;
  }
}

int values_main(char **argv) {
  g_autofree char *from_text = NULL;
  const GOptionEntry entries[] = {
      {"from", 0, 0, G_OPTION_ARG_FILENAME, &from_text, "The first heap (default: 0)", "A"},
      G_OPTION_ENTRY_NULL,
  };
  const Usage usage = {
      .name = "bouton values",
      .arguments = "--rules R --to B",
      .summary = "Print the nim-value of each heap in normal play, as lines of \"heap value\".",
      .examples = "Examples:\n"
                  "  bouton values --rules kayles --to 100\n"
                  "  bouton values --rules grundy --from 1000000 --to 1000010 --threads 2",
      .entries = entries,
  };
  HeapCommand command;
  int status;
  if (!heap_command_begin(&command, usage, "The last heap", argv, &status))
    return status;
  g_autoptr(GError) error = NULL;
  guint64 from = 0;
  solver_plan_values(command.solver, command.to);
  if (!command.has_to)
    status = print_usage_error("--to is needed");
  else if (!flags_parse_number(from_text, "--from", 0, command.to, &from, &error))
    status = print_usage_error("%s", error->message);
  else if (!heap_command_check_normal_play(&command, &error))
    status = print_failure("%s", error->message);
  else
    status = print_values(&command, from);
  return heap_command_end(&command, status);
}
