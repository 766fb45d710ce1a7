/* The program `bouton`. It runs a subcommand if one is named, and otherwise speaks the protocol. */
#include "cli/subcommands.h"
#include "io/standard-streams.h"
#include "options/flags.h"
#include "protocol/daemon.h"
#include "protocol/serve.h"

/* No --seed can be this large. The default depends on --batch, so it is filled in after parsing. */
#define SEED_NOT_GIVEN G_MAXUINT64

static const struct {
  const char *name;
  int (*main)(char **argv);
} subcommands[] = {
    {"solve", solve_main},   {"positions", positions_main}, {"values", values_main},
    {"period", period_main}, {"quotient", quotient_main},   {"rules", rules_main},
    {"bench", bench_main},
};

/* The longest --idle-timeout whose milliseconds fit an int. It is over 24 days. */
#define MAX_IDLE_SECONDS (G_MAXINT / 1000)

/* The flags' values as they were given, or NULL. */
typedef struct {
  const char *address, *max_clients, *idle_timeout;
} DaemonFlags;

static int daemon_main(DaemonFlags flags, const Options *options, Mode mode) {
  g_autoptr(GError) error = NULL;
  guint64 max_clients = DAEMON_DEFAULT_MAX_CLIENTS, idle_seconds = DAEMON_DEFAULT_IDLE_SECONDS;
  if (!flags_parse_number(flags.max_clients, "--max-clients", 1, DAEMON_MAX_CLIENTS, &max_clients,
                          &error) ||
      !flags_parse_number(flags.idle_timeout, "--idle-timeout", 0, MAX_IDLE_SECONDS, &idle_seconds,
                          &error))
    return print_usage_error("%s", error->message);
  g_auto(Listener) listener;
  if (!listener_open(&listener, flags.address, &error))
    return error->code == BOUTON_ERROR_HOST ? print_failure("%s", error->message)
                                            : print_usage_error("%s", error->message);
  mode.is_client = TRUE;
  mode.idle_seconds = (guint)idle_seconds;
  return daemon_run(&listener, (guint)max_clients, options, mode);
}

static int engine_main(char **argv) {
  Mode mode = {0};
  g_autofree char *game = NULL, *address = NULL, *max_clients = NULL, *idle_timeout = NULL;
  const GOptionEntry entries[] = {
      {"batch", 0, 0, G_OPTION_ARG_NONE, &mode.batch,
       "Make the output fit to diff: in order, with no times, and Seed 1", NULL},
      {"strict", 0, 0, G_OPTION_ARG_NONE, &mode.strict, "Exit with status 1 at the first error",
       NULL},
      {"listen", 0, 0, G_OPTION_ARG_FILENAME, &address,
       "Serve clients on unix:PATH, on tcp:PORT of loopback, or on systemd's socket", "ADDRESS"},
      {"max-clients", 0, 0, G_OPTION_ARG_FILENAME, &max_clients,
       "With --listen, serve at most N at once (default: 64)", "N"},
      {"idle-timeout", 0, 0, G_OPTION_ARG_FILENAME, &idle_timeout,
       "With --listen, close an idle client (default: 600; 0: never)", "SECONDS"},
      {"game", 0, 0, G_OPTION_ARG_FILENAME, &game, "Ignored; some managers pass it", "NAME"},
      G_OPTION_ENTRY_NULL,
  };
  const Usage usage = {
      .name = "bouton",
      .arguments = "[COMMAND]",
      .summary = "A Nim engine that plays perfectly. With no command it speaks UGI or UCI on\n"
                 "standard input and output.\n\n"
                 "Commands, each with its own --help:\n"
                 "  solve      say who wins a position, or each one in a file\n"
                 "  positions  print distinct positions, for books and training sets\n"
                 "  values     print the nim-value of each heap\n"
                 "  period     prove that those values repeat\n"
                 "  quotient   print the misere quotient of a game\n"
                 "  rules      list the games\n"
                 "  bench       measure the speed on fixed work",
      .examples = "Examples:\n"
                  "  printf 'position fen 3/4/5\\ngo\\n' | bouton\n"
                  "  bouton solve --misere 3 4 5",
      .option_groups =
          OPTIONS_RULES | OPTIONS_SKILL | OPTIONS_SEED | OPTIONS_RESOURCES | OPTIONS_TABLES,
      .entries = entries,
  };
  g_auto(Options) options;
  options_init(&options);
  options.seed = SEED_NOT_GIVEN;
  g_auto(GStrv) extra = NULL;
  int status;
  if (!flags_parse(&usage, argv, &options, &extra, &status))
    return status;
  if (extra[0] != NULL)
    return print_usage_error("unknown command %s; for a position, try: bouton solve 3 4 5",
                             QUOTED(word_of(extra[0])));
  if (options.seed == SEED_NOT_GIVEN)
    options.seed = mode.batch ? 1 : 0;
  if (address != NULL)
    return daemon_main((DaemonFlags){address, max_clients, idle_timeout}, &options, mode);
  if (max_clients != NULL || idle_timeout != NULL)
    return print_usage_error("--max-clients and --idle-timeout need --listen");
  return serve(&options, mode);
}

int main(int argc, char **argv) {
  standard_streams_ensure_open();
  /* Flags may come before the command's name, as in `bouton --misere solve 3 4 5`. */
  for (int i = 1; i < argc; i++) {
    for (gsize j = 0; j < G_N_ELEMENTS(subcommands); j++) {
      if (g_str_equal(argv[i], subcommands[j].name) && !g_str_equal(argv[i - 1], "--game")) {
        memmove(argv + i, argv + i + 1, (gsize)(argc - i) * sizeof *argv);
        return subcommands[j].main(argv);
      }
    }
  }
  return engine_main(argv);
}
