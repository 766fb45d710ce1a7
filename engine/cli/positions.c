/* `bouton positions`: distinct positions, for books and training sets. */
#include <math.h>

#include "cli/subcommands.h"
#include "io/output.h"
#include "options/flags.h"
#include "options/solver-setup.h"
#include "positions/distinct.h"

/* To keep them distinct, each position that is drawn is remembered, in about 25 bytes. */
#define MAX_POSITIONS 100000000

typedef struct {
  char *heaps, *max, *count, *won;
  gboolean all;
} Flags;

static void flags_clear(Flags *flags) {
  g_free(flags->heaps);
  g_free(flags->max);
  g_free(flags->count);
  g_free(flags->won);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

typedef struct {
  Shape shape;
  guint64 count;
  gboolean has_share;
  guint64 n_won;
} Request;

static gboolean read_share(const char *text, Request *request, GError **error) {
  double share;
  if (!word_to_decimal(word_of(text), &share) || share < 0 || share > 1)
    return input_error(error, "--won must be a share from 0 to 1, such as 0.5, not %s",
                       QUOTED(word_of(text)));
  request->has_share = TRUE;
  request->n_won = (guint64)round(share * (double)request->count);
  return TRUE;
}

static gboolean read_request(const Flags *flags, Request *request, GError **error) {
  if (flags->heaps == NULL || flags->max == NULL)
    return input_error(error, "--heaps and --max are both needed");
  if (flags->all == (flags->count != NULL))
    return input_error(error, "give either --all or --count");
  if (flags->all && flags->won != NULL)
    return input_error(error, "--won goes with --count, not with --all");
  guint64 n_heaps = 0;
  gboolean ok =
      flags_parse_number(flags->heaps, "--heaps", 1, POSITION_MAX_HEAPS, &n_heaps, error) &&
      flags_parse_number(flags->max, "--max", 0, G_MAXUINT64, &request->shape.max, error) &&
      flags_parse_number(flags->count, "--count", 0, MAX_POSITIONS, &request->count, error) &&
      (flags->won == NULL || read_share(flags->won, request, error));
  request->shape.n_heaps = n_heaps;
  return ok;
}

static gboolean print_position(const Position *position, Output *output) {
  position_write(position, output->text);
  g_string_append_c(output->text, '\n');
  return output_flush_if_full(output);
}

static int print_all(const Rules *rules, Shape shape, Output *output) {
  g_auto(Position) position = {0};
  while (distinct_next(shape, &position) && rules_prepare_start(rules, &position, NULL)) {
    if (!print_position(&position, output))
      break;
    /* In Fibonacci Nim the next position must work out its own largest take. */
    position.has_limit = FALSE;
  }
  return EXIT_SUCCESS;
}

static int print_sample(const Options *options, Request request, Output *output) {
  double size = distinct_count(request.shape);
  if ((double)request.count > size)
    return print_failure("only %.0f such positions exist; lower --count, or raise --heaps or --max",
                         size);
  Random random = {options->seed != 0 ? options->seed : random_fresh_seed()};
  g_autoptr(Solver) solver = solver_new_from_options(options);
  g_autoptr(DistinctSampler) sampler =
      distinct_sampler_new(solver, request.shape, random_next(&random));
  g_auto(Position) position = {0};
  for (guint64 left = request.count; left > 0; left--) {
    /* Each draw is a win with the chance that makes the final count of wins exact. */
    Outcome wanted = OUTCOME_UNKNOWN;
    if (request.has_share)
      wanted = random_between(&random, 1, left) <= request.n_won ? OUTCOME_WIN : OUTCOME_LOSS;
    request.n_won -= wanted == OUTCOME_WIN;
    Effort *effort = solver_effort(solver);
    effort_begin_timed(effort, EFFORT_DEFAULT_MS);
    gboolean drawn = distinct_sampler_draw(sampler, wanted, &position);
    if (!drawn && effort->status != EFFORT_RUNNING)
      return print_failure("heaps this large are too hard to solve; lower --max, or drop --won");
    if (!drawn)
      return print_failure("stopped after %" G_GUINT64_FORMAT
                           " positions: no more that are %s were "
                           "found; change --count or --won, or raise --heaps or --max",
                           request.count - left, wanted == OUTCOME_WIN ? "won" : "lost");
    if (!print_position(&position, output))
      break;
  }
  return EXIT_SUCCESS;
}

int positions_main(char **argv) {
  g_auto(Flags) flags = {0};
  const GOptionEntry entries[] = {
      {"heaps", 0, 0, G_OPTION_ARG_FILENAME, &flags.heaps, "How many heaps", "N"},
      {"max", 0, 0, G_OPTION_ARG_FILENAME, &flags.max, "Each holds 0 to M", "M"},
      {"all", 0, 0, G_OPTION_ARG_NONE, &flags.all, "List every such position", NULL},
      {"count", 0, 0, G_OPTION_ARG_FILENAME, &flags.count, "Draw K of them at random", "K"},
      {"won", 0, 0, G_OPTION_ARG_FILENAME, &flags.won,
       "The share, 0 to 1, that the side to move wins", "SHARE"},
      G_OPTION_ENTRY_NULL,
  };
  const Usage usage = {
      .name = "bouton positions",
      .arguments = "--heaps N --max M (--all | --count K)",
      .summary = "Print distinct positions, with their heaps in rising order.",
      .examples = "Examples:\n"
                  "  bouton positions --heaps 3 --max 7 --all\n"
                  "  bouton positions --heaps 4 --max 20 --count 500 --won 0.5 --seed 1 > book.txt",
      .option_groups = OPTIONS_RULES | OPTIONS_SEED | OPTIONS_RESOURCES,
      .entries = entries,
  };
  Options options;
  options_init(&options);
  g_auto(GStrv) extra = NULL;
  int status;
  if (!flags_parse(&usage, argv, &options, &extra, &status))
    return status;
  if (extra[0] != NULL)
    return print_usage_error("unexpected %s", QUOTED(word_of(extra[0])));
  g_autoptr(GError) error = NULL;
  Request request = {0};
  if (!read_request(&flags, &request, &error))
    return print_usage_error("%s", error->message);
  gsize n_heaps = rules_required_heaps(&options.rules);
  if (n_heaps > 0 && n_heaps != request.shape.n_heaps)
    return print_usage_error("%s needs --heaps %zu", options.rules.name, n_heaps);

  Output output;
  output_init(&output);
  status = flags.all ? print_all(&options.rules, request.shape, &output)
                     : print_sample(&options, request, &output);
  return output_finish(&output, status);
}
