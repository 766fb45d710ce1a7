/* The program `bouton`. It runs a subcommand if one is named, and otherwise speaks the protocol. */
#include "cli/subcommands.h"
#include "io/standard-streams.h"
#include "options/flags.h"
#include "protocol/serve.h"

/* No --seed can be this large. The default depends on --batch, so it is filled in after parsing. */
#define SEED_NOT_GIVEN G_MAXUINT64

static const struct {
  const char *name;
  int (*main)(char **argv);
} subcommands[] = {
    {"solve", solve_main},   {"positions", positions_main}, {"values", values_main},
    {"period", period_main}, {"quotient", quotient_main},
};

static int engine_main(char **argv) {
  Mode mode = {0};
  g_autofree char *game = NULL;
  const GOptionEntry entries[] = {
      {"batch", 0, 0, G_OPTION_ARG_NONE, &mode.batch,
       "Make the output fit to diff: in order, with no times, and Seed 1", NULL},
      {"strict", 0, 0, G_OPTION_ARG_NONE, &mode.strict, "Exit with status 1 at the first error",
       NULL},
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
                 "  quotient   print the misere quotient of a game",
      .examples = "Examples:\n"
                  "  printf 'position fen 3/4/5\\ngo\\n' | bouton\n"
                  "  bouton solve --misere 3 4 5",
      .option_groups = OPTIONS_RULES | OPTIONS_SKILL | OPTIONS_SEED | OPTIONS_RESOURCES,
      .entries = entries,
  };
  Options options;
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
