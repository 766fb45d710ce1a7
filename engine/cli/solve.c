/* `bouton solve`: explains one position, or labels a file of them. */
#include "cli/labels.h"
#include "cli/subcommands.h"
#include "game/notation.h"
#include "io/output.h"
#include "options/flags.h"
#include "options/solver-setup.h"
#include "positions/position-file.h"
#include "solve/explain.h"

static gboolean flush_output(gpointer output) {
  return output_flush(output);
}

static int solve_file(Solver *solver, const char *path, LabelFormat format, guint64 milliseconds,
                      Output *output) {
  g_autoptr(GError) error = NULL;
  g_auto(PositionFile) file;
  if (!position_file_open(&file, path, &error))
    return print_failure("%s", error->message);
  /* A program that feeds us through a pipe may wait for the rows so far before it sends more. */
  file.file.before_read = flush_output;
  file.file.data = output;

  int status = EXIT_SUCCESS;
  g_auto(Position) position = {0};
  labels_write_header(format, output->text);
  for (ReadResult result = READ_POSITION; result != READ_END && output_flush_if_full(output);) {
    result = position_file_next(&file, solver_rules(solver), &position, &error);
    effort_begin_timed(solver_effort(solver), milliseconds);
    if (result == READ_POSITION)
      labels_write_row(format, solver, &position, output->text);
    else if (result == READ_BAD_LINE)
      labels_write_error(format, output->text);
    if (error != NULL)
      status = print_failure("%s", error->message);
    g_clear_error(&error);
  }
  return status;
}

static int solve_one(Solver *solver, GStrv words, gboolean json, GString *out) {
  g_autofree char *text = g_strjoinv(" ", words);
  g_autoptr(GError) error = NULL;
  g_auto(Position) position = {0};
  if (!notation_parse_position(solver_rules(solver), &position, text, &error))
    return print_usage_error("%s", error->message);
  if (json)
    labels_write_row(LABELS_JSON, solver, &position, out);
  else
    explain_position(solver, &position, out);
  return EXIT_SUCCESS;
}

int solve_main(char **argv) {
  g_autofree char *path = NULL, *movetime = NULL;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
      {"file", 0, 0, G_OPTION_ARG_FILENAME, &path,
       "Label each position in FILE (- is standard input)", "FILE"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Write JSON Lines", NULL},
      {"movetime", 0, 0, G_OPTION_ARG_FILENAME, &movetime,
       "Think at most MS milliseconds about a position (default: " G_STRINGIFY(
           EFFORT_DEFAULT_MS) ")",
       "MS"},
      G_OPTION_ENTRY_NULL,
  };
  const Usage usage = {
      .name = "bouton solve",
      .arguments = "(HEAPS... | --file FILE)",
      .summary = "Say who wins a position, with which move, and why.",
      .examples = "Examples:\n"
                  "  bouton solve 3 4 5\n"
                  "  bouton solve --misere --max-take 3 3/4/5 moves a1\n"
                  "  bouton solve --file positions.txt --json",
      .option_groups = OPTIONS_RULES | OPTIONS_RESOURCES,
      .entries = entries,
  };
  Options options;
  options_init(&options);
  g_auto(GStrv) words = NULL;
  int status;
  if (!flags_parse(&usage, argv, &options, &words, &status))
    return status;
  g_autoptr(GError) error = NULL;
  guint64 milliseconds = EFFORT_DEFAULT_MS;
  if (!flags_parse_number(movetime, "--movetime", 0, G_MAXINT32, &milliseconds, &error))
    return print_usage_error("%s", error->message);
  if ((path != NULL) == (words[0] != NULL))
    return print_usage_error("give either heaps, as in 3 4 5, or --file");

  g_autoptr(Solver) solver = solver_new_from_options(&options);
  Output output;
  output_init(&output);
  effort_begin_timed(solver_effort(solver), milliseconds);
  status = path != NULL
               ? solve_file(solver, path, json ? LABELS_JSON : LABELS_TSV, milliseconds, &output)
               : solve_one(solver, words, json, output.text);
  return output_finish(&output, status);
}
