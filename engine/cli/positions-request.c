#include "cli/positions-request.h"

#include <math.h>

#include "game/heap-list.h"
#include "options/flags.h"

/* To keep them distinct, each position that is drawn is remembered, in about 25 bytes. */
#define MAX_POSITIONS 100000000

/* The most numbers in a range of --heaps. Finding that one has no positions left takes a search. */
#define MAX_HEAP_COUNTS 1000

typedef struct {
  char *heaps, *min, *max, *within, *count, *won, *nodes;
  gboolean all, shuffle, no_shuffle;
} Flags;

static void flags_clear(Flags *flags) {
  g_free(flags->heaps);
  g_free(flags->min);
  g_free(flags->max);
  g_free(flags->within);
  g_free(flags->count);
  g_free(flags->won);
  g_free(flags->nodes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

void positions_request_clear(PositionsRequest *request) {
  options_clear(&request->options);
  position_clear(&request->board);
  g_strfreev(request->excluded);
}

static gboolean check_combination(const Flags *flags, GError **error) {
  gboolean has_board = flags->within != NULL, has_count = flags->count != NULL;
  if (has_board && (flags->heaps != NULL || flags->max != NULL))
    return input_error(error, "--within gives the heaps and their sizes, so leave out %s",
                       flags->heaps != NULL ? "--heaps" : "--max");
  if (flags->shuffle && flags->no_shuffle)
    return input_error(error, "give --shuffle or --no-shuffle, not both");
  if (has_board && flags->shuffle)
    return input_error(error, "--within keeps each heap in its place, so leave out --shuffle");
  if (!has_board && (flags->heaps == NULL || flags->max == NULL))
    return input_error(error, "--heaps and --max are both needed, unless --within is given");
  if (flags->all ? has_count : !has_count && !has_board)
    return input_error(error, "give either --all or --count");
  if (flags->won != NULL && !has_count)
    return input_error(error, "--won goes with --count, not with %s",
                       flags->all ? "--all" : "--within alone");
  if (flags->nodes != NULL && flags->won == NULL)
    return input_error(error, "--nodes goes with --won, since nothing else solves positions");
  return TRUE;
}

static gboolean read_heap_counts(const char *text, PositionsRequest *request, GError **error) {
  const char *dash = strchr(text, '-');
  gboolean is_range = dash != NULL && dash != text && dash[1] != '\0';
  Word first = is_range ? (Word){text, (gsize)(dash - text)} : word_of(text);
  Word last = is_range ? word_of(dash + 1) : first;
  guint64 fewest = 0, most = 0;
  if (!word_to_range(first, "--heaps", 1, POSITION_MAX_HEAPS, &fewest, error) ||
      !word_to_range(last, "--heaps", 1, POSITION_MAX_HEAPS, &most, error))
    return FALSE;
  if (fewest > most)
    return input_error(error, "a range of --heaps must rise, as 3-5 does, not %s",
                       QUOTED(word_of(text)));
  if (most - fewest >= MAX_HEAP_COUNTS)
    return input_error(error, "a range of --heaps may hold at most %d numbers", MAX_HEAP_COUNTS);
  const Rules *rules = &request->options.rules;
  gsize required = rules_required_heaps(rules);
  if (required > 0 && (fewest != required || most != required))
    return input_error(error, "%s needs --heaps %zu", rules->name, required);
  request->shape.n_heaps = fewest;
  request->max_heaps = most;
  return TRUE;
}

static gboolean read_board(const char *text, PositionsRequest *request, GError **error) {
  Position *board = &request->board;
  const char *rest = text;
  g_autoptr(GError) cause = NULL;
  if (!heap_list_parse(board, &rest, &cause) || *rest != '\0')
    return input_error(error, "--within must be heap sizes such as 1/3/5/7, not %s%s%s",
                       QUOTED(word_of(text)), cause != NULL ? ": " : "",
                       cause != NULL ? cause->message : "");
  request->shape.board = board->heaps;
  request->shape.games = board->has_games ? board->games : NULL;
  request->shape.n_heaps = request->max_heaps = board->n_heaps;
  return rules_prepare_start(&request->options.rules, board, error);
}

static gboolean read_sizes(const Flags *flags, Shape *shape, GError **error) {
  if (!flags_parse_number(flags->min, "--min", 0, G_MAXUINT64, &shape->min, error) ||
      !flags_parse_number(flags->max, "--max", 0, G_MAXUINT64, &shape->max, error))
    return FALSE;
  for (gsize i = 0; i < shape->n_heaps; i++)
    if (shape->min > shape_max(*shape, i))
      return input_error(error, "--min must not exceed %s",
                         shape->board != NULL ? "any heap of --within" : "--max");
  return TRUE;
}

static gboolean read_share(const char *text, PositionsRequest *request, GError **error) {
  double share;
  if (!word_to_decimal(word_of(text), &share) || share < 0 || share > 1)
    return input_error(error, "--won must be a share from 0 to 1, such as 0.5, not %s",
                       QUOTED(word_of(text)));
  request->has_share = TRUE;
  request->n_won = (guint64)round(share * (double)request->count);
  return TRUE;
}

static gboolean read_flags(const Flags *flags, PositionsRequest *request, GError **error) {
  request->is_sample = flags->count != NULL;
  const Rules *rules = &request->options.rules;
  request->shape.order = rules_heap_order(rules);
  request->shuffle =
      flags->shuffle || (request->is_sample && flags->within == NULL && !flags->no_shuffle);
  if (flags->shuffle && request->shape.order != HEAPS_IN_ANY_ORDER)
    return input_error(error, "in %s the order of the heaps matters, so leave out --shuffle",
                       rules->name);
  return check_combination(flags, error) &&
         (flags->within != NULL ? read_board(flags->within, request, error)
                                : read_heap_counts(flags->heaps, request, error)) &&
         read_sizes(flags, &request->shape, error) &&
         flags_parse_number(flags->count, "--count", 0, MAX_POSITIONS, &request->count, error) &&
         flags_parse_number(flags->nodes, "--nodes", 1, EFFORT_UNLIMITED, &request->nodes, error) &&
         (flags->won == NULL || read_share(flags->won, request, error));
}

gboolean positions_request_parse(PositionsRequest *request, char **argv, int *status) {
  g_auto(Flags) flags = {0};
  const GOptionEntry entries[] = {
      {"heaps", 0, 0, G_OPTION_ARG_FILENAME, &flags.heaps, "How many heaps, or a range such as 3-5",
       "N"},
      {"min", 0, 0, G_OPTION_ARG_FILENAME, &flags.min, "Each holds at least L (default: 0)", "L"},
      {"max", 0, 0, G_OPTION_ARG_FILENAME, &flags.max, "Each holds at most M", "M"},
      {"within", 0, 0, G_OPTION_ARG_FILENAME, &flags.within,
       "The states of a board such as 1/3/5/7", "BOARD"},
      {"all", 0, 0, G_OPTION_ARG_NONE, &flags.all, "List every such position", NULL},
      {"count", 0, 0, G_OPTION_ARG_FILENAME, &flags.count, "Draw K of them at random", "K"},
      {"won", 0, 0, G_OPTION_ARG_FILENAME, &flags.won,
       "The share, 0 to 1, that the side to move wins", "SHARE"},
      {"nodes", 0, 0, G_OPTION_ARG_FILENAME, &flags.nodes,
       "With --won, skip a candidate that needs more work", "N"},
      {"shuffle", 0, 0, G_OPTION_ARG_NONE, &flags.shuffle,
       "Put the heaps in random order (the default with --count)", NULL},
      {"no-shuffle", 0, 0, G_OPTION_ARG_NONE, &flags.no_shuffle, "Put the heaps in rising order",
       NULL},
      {"exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->excluded,
       "Leave out the games in FILE, in any order of their heaps", "FILE"},
      G_OPTION_ENTRY_NULL,
  };
  const Usage usage = {
      .name = "bouton positions",
      .arguments = "(--heaps N --max M | --within BOARD) (--all | --count K)",
      .summary = "Print distinct positions. Where the order of the heaps does not matter, they\n"
                 "are in random order with --count, and in rising order with --all.",
      .examples =
          "Examples:\n"
          "  bouton positions --heaps 3 --max 7 --all\n"
          "  bouton positions --within 1/3/5/7\n"
          "  bouton positions --heaps 3-5 --min 1 --max 50 --count 1000 --exclude train.txt\n"
          "  bouton positions --heaps 4 --max 20 --count 500 --won 0.5 --seed 1 > book.txt",
      .option_groups = OPTIONS_RULES | OPTIONS_SEED | OPTIONS_RESOURCES,
      .entries = entries,
  };
  options_init(&request->options);
  g_auto(GStrv) extra = NULL;
  if (!flags_parse(&usage, argv, &request->options, &extra, status))
    return FALSE;
  g_autoptr(GError) error = NULL;
  if (extra[0] != NULL)
    *status = print_usage_error("unexpected %s", QUOTED(word_of(extra[0])));
  else if (!read_flags(&flags, request, &error))
    *status = print_usage_error("%s", error->message);
  else
    return TRUE;
  return FALSE;
}
