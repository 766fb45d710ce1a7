/* bouton-check: tells an engine's author, in TAP, where it breaks the protocol or the rules. */
#include "check/checks.h"
#include "io/output.h"
#include "options/flags.h"

#define SHOWN_LINES 8
/* Each costs a full wait, and more would say nothing new. */
#define MOST_SILENCES 2

typedef struct {
  const char *reason_to_skip;
  guint n_failed, n_silences;
} Tab;

static void write_failure(const Probe *probe, const char *expected, GString *out) {
  const Transcript *transcript = engine_transcript(probe->engine);
  g_autofree char *printable = text_printable(word_of(expected), 1000);
  g_string_append_printf(out, "# expected: %s\n# sent (>) and received (<):\n", printable);
  transcript_write_tail(transcript->exchange, SHOWN_LINES, "#   ", out);
  if (transcript->errors->len > 0)
    text_append(out, "# its standard error:\n");
  transcript_write_tail(transcript->errors, SHOWN_LINES, "#   ", out);
}

static void run_check(Probe *probe, guint number, Tab *tab, GString *out) {
  const Check *check = &checks[number - 1];
  gboolean optional = check->need == NEED_OPTIONAL;
  g_autoptr(GError) error = NULL;
  probe->random = (Random){number};
  probe->n_bestmoves = 0;
  gboolean held = tab->reason_to_skip == NULL && probe_start(probe, &probe->rules, &error) &&
                  check->run(probe, &error);
  g_string_append_printf(out, "%sok %u - %s%s", error != NULL ? "not " : "", number,
                         optional ? "optional: " : "", check->name);
  if (!held && error == NULL)
    g_string_append_printf(out, " # SKIP %s",
                           tab->reason_to_skip != NULL ? tab->reason_to_skip : "not offered");
  text_append(out, error != NULL && optional ? " # TODO\n" : "\n");
  if (error == NULL)
    return;

  write_failure(probe, error->message, out);
  engine_kill(probe->engine);
  tab->n_failed += !optional;
  tab->n_silences += !optional && probe->fault == FAULT_TIMEOUT;
  if (check->need == NEED_VITAL || tab->n_silences == MOST_SILENCES)
    tab->reason_to_skip = "mend what failed above first";
}

static int run_checks(const EngineSpec *spec, const Rules *rules, guint64 patience_ms) {
  g_autoptr(Supervisor) supervisor = supervisor_new();
  g_auto(Probe) probe;
  probe_init(&probe, supervisor, spec, rules, (gint64)patience_ms * G_TIME_SPAN_MILLISECOND);
  guint count = 0;
  while (checks[count].name != NULL)
    count++;
  Output output;
  output_init(&output);
  g_string_append_printf(output.text, "TAP version 13\n1..%u\n", count);
  Tab tab = {0};
  for (guint number = 1; number <= count; number++) {
    output_flush(&output);
    run_check(&probe, number, &tab, output.text);
  }
  if (probe.won_positions > 0)
    g_string_append_printf(output.text,
                           "# It kept the win in %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                           " won positions. Weak play is no failure.\n",
                           probe.kept_wins, probe.won_positions);
  if (tab.n_failed > 0)
    g_string_append_printf(output.text, "# Required checks failed: %u\n", tab.n_failed);
  else
    text_append(output.text, "# Every required check holds: it can play in bouton-match.\n");
  return output_finish(&output, tab.n_failed > 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
  g_autofree char *proto = NULL, *startup = NULL, *timeout = NULL;
  const GOptionEntry entries[] = {
      {"proto", 0, 0, G_OPTION_ARG_FILENAME, &proto, "The dialect: ugi (default) or uci", "NAME"},
      {"startup-ms", 0, 0, G_OPTION_ARG_FILENAME, &startup,
       "Time to answer the handshake (default: 5000)", "N"},
      {"timeout-ms", 0, 0, G_OPTION_ARG_FILENAME, &timeout,
       "Time for any other answer (default: 2000)", "N"},
      G_OPTION_ENTRY_NULL,
  };
  const Usage usage = {
      .name = "bouton-check",
      .arguments = "-- COMMAND...",
      .summary = "Check that an engine follows the protocol and the rules. Prints TAP.",
      .examples = "Examples:\n"
                  "  bouton-check -- python3 bot.py\n"
                  "  bouton-check --misere --proto uci -- ./my-bot",
      .option_groups = OPTIONS_RULES,
      .entries = entries,
      .stop_at_argument = TRUE,
  };
  Options options;
  options_init(&options);
  g_auto(EngineSpec) spec;
  engine_spec_init(&spec);
  g_auto(GStrv) command = NULL;
  int status;
  if (!flags_parse(&usage, argv, &options, &command, &status))
    return status;
  if (command[0] == NULL)
    return print_usage_error("name the engine to check, as in: bouton-check -- ./my-bot");
  spec.startup_ms = 5000;
  guint64 patience_ms = 2000;
  g_autoptr(GError) error = NULL;
  if (command[1] != NULL)
    spec.launch.argv = g_strdupv(command);
  if ((command[1] == NULL && !launch_set_command(&spec.launch, command[0], &error)) ||
      (proto != NULL && !dialect_parse(word_of(proto), "--proto", &spec.dialect, &error)) ||
      !flags_read_number(startup, "--startup-ms", 1, G_MAXINT32, &spec.startup_ms, &error) ||
      !flags_read_number(timeout, "--timeout-ms", 100, G_MAXINT32, &patience_ms, &error))
    return print_usage_error("%s", error->message);
  return run_checks(&spec, &options.rules, patience_ms);
}
