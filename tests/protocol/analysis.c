/* Compares `perft` and long principal variations with the oracle, in every family of games. */
#include "support/oracle.h"
#include "support/process.h"
#include "support/shell.h"

typedef struct {
  const char *flags, *oracle_rules;
  Heaps start;
} Case;

static const Case cases[] = {
    {"--rules nim", "moore:1", {.count = 4, .sizes = {3, 0, 5, 7}}},
    {"--max-take 3", "subtract:1/2/3", {.count = 3, .sizes = {2, 9, 6}}},
    {"--rules kayles", "0.77", {.count = 2, .sizes = {9, 4}}},
    {"--rules dawson", "0.137", {.count = 2, .sizes = {14, 5}}},
    {"--rules officers", "0.6", {.count = 2, .sizes = {11, 6}}},
    {"--rules treblecross", "0.007", {.count = 2, .sizes = {19, 7}}},
    {"--rules grundy", "grundy", {.count = 2, .sizes = {13, 8}}},
    {"--rules 4.7", "4.7", {.count = 2, .sizes = {7, 4}}},
    {"--rules subtract:1/3/4", "subtract:1/3/4", {.count = 2, .sizes = {12, 7}}},
    {"--rules subtract:squares", "subtract:squares", {.count = 2, .sizes = {27, 10}}},
    {"--rules moore:2", "moore:2", {.count = 4, .sizes = {2, 0, 3, 4}}},
    {"--rules wythoff", "wythoff", {.count = 2, .sizes = {7, 10}}},
    {"--rules fibonacci", "fibonacci", {.count = 1, .sizes = {20}, .limit = 19}},
};

/* Sets up the case's position, sends the commands, and returns the ended process. */
static Process *ask(const Case *game, gboolean misere, const char *commands) {
  g_autoptr(GString) input = g_string_new("position fen");
  for (int i = 0; i < game->start.count; i++)
    g_string_append_printf(input, " %d", game->start.sizes[i]);
  g_string_append_printf(input, "\n%s", commands);
  g_autoptr(Scratch) scratch = scratch_new();
  Process *engine =
      process_run_with(scratch, &(ProcessOptions){.input = input->str}, "bouton --strict %s %s",
                       game->flags, misere ? "--misere" : "");
  assert_status(engine, 0);
  return engine;
}

static void write_expected_perft(Oracle *oracle, const Heaps *start, int depth, GString *out) {
  g_autofree char *legal = oracle_list(oracle, start, FALSE);
  g_auto(GStrv) moves = g_strsplit(legal, " ", -1);
  for (char **move = moves; *move != NULL; move++) {
    Heaps after = oracle_play(oracle, start, *move);
    g_string_append_printf(out, "%s: %" G_GUINT64_FORMAT "\n", *move,
                           oracle_perft(oracle, &after, depth - 1));
  }
  g_string_append_printf(out, "Nodes searched: %" G_GUINT64_FORMAT "\n",
                         oracle_perft(oracle, start, depth));
}

static void test_perft(void) {
  for (const Case *game = cases; game < cases + G_N_ELEMENTS(cases); game++) {
    g_autoptr(Oracle) oracle = oracle_new(game->oracle_rules, FALSE);
    g_autoptr(GString) commands = g_string_new(NULL), expected = g_string_new(NULL);
    for (int depth = 1; depth <= 5; depth++) {
      g_string_append_printf(commands, "%s %d\n", depth % 2 == 0 ? "go perft" : "perft", depth);
      write_expected_perft(oracle, &game->start, depth, expected);
    }
    g_autoptr(Process) engine = ask(game, FALSE, commands->str);
    assert_stdout(engine, expected->str);
  }
}

/* After its first move, the winner never lets the win go, and the line reaches the game's end. */
static void check_variation(Oracle *oracle, const Heaps *start, const char *line) {
  g_auto(GStrv) moves = g_strsplit(strstr(line, " pv ") + strlen(" pv "), " ", -1);
  Heaps heaps = oracle_play(oracle, start, moves[0]);
  g_assert_cmpint(oracle_wins(oracle, &heaps), ==, strstr(line, " -") != NULL);
  for (char **move = moves + 1; *move != NULL; move++) {
    gboolean was_won = oracle_wins(oracle, &heaps);
    heaps = oracle_play(oracle, &heaps, *move);
    g_assert_cmpint(oracle_wins(oracle, &heaps), !=, was_won);
  }
  g_assert_cmpuint(oracle_perft(oracle, &heaps, 1), ==, 0);
  const char *mate = strstr(line, " mate ");
  if (mate != NULL)
    g_assert_cmpint(ABS(g_ascii_strtoll(mate + strlen(" mate "), NULL, 10)), ==,
                    g_strv_length(moves));
}

static void test_variations(void) {
  for (const Case *game = cases; game < cases + G_N_ELEMENTS(cases); game++) {
    for (int misere = 0; misere < 2; misere++) {
      g_autoptr(Oracle) oracle = oracle_new(game->oracle_rules, misere);
      g_autoptr(Process) engine = ask(game, misere,
                                      "setoption name PV Length value 1000\n"
                                      "setoption name MultiPV value 1000\n"
                                      "setoption name Skill Level value 0\n"
                                      "go movetime 100000\n");
      g_auto(GStrv) lines = g_strsplit(engine->out, "\n", -1);
      guint n_variations = 0;
      for (char **line = lines; *line != NULL; line++) {
        if (strstr(*line, " pv ") != NULL) {
          check_variation(oracle, &game->start, *line);
          n_variations++;
        }
      }
      g_assert_cmpuint(n_variations, ==, oracle_perft(oracle, &game->start, 1));
    }
  }
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/analysis/perft-agrees-with-the-oracle", test_perft);
  g_test_add_func("/analysis/every-move-of-a-variation-is-best-play", test_variations);
  return g_test_run();
}
