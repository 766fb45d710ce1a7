/* The lines of -output format=cutechess and format=fastchess, as scripts read them. */
#include "match/results.h"

#define EQUALS "-engine cmd=bouton name=new -engine cmd=fake-engine name=base -each tc=60+0.5"
#define UNEQUALS "-engine cmd=bouton name=new -engine 'cmd=fake-engine cheat' name=base"

/* Every game from 3/4/5 between perfect players is won by White. */
static Process *run_match(const char *arguments) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "book.epd", "3/4/5\n");
  return process_run(scratch, "bouton-match -openings file=book.epd %s", arguments);
}

static void test_cutechess_lines(void) {
  g_autoptr(Process) match = run_match(EQUALS " -rounds 1 -output format=cutechess");
  assert_status(match, 0);
  assert_stdout(match, "Started game 1 of 2 (new vs base)\n"
                       "Finished game 1 (new vs base): 1-0 {White wins}\n"
                       "Score of new vs base: 1 - 0 - 0  [1.000] 1\n"
                       "Started game 2 of 2 (base vs new)\n"
                       "Finished game 2 (base vs new): 1-0 {White wins}\n"
                       "Score of new vs base: 1 - 1 - 0  [0.500] 2\n"
                       "Elo difference: 0.0 +/- ..., LOS: ... %, DrawRatio: 0.0 %\n"
                       "Finished match\n");
}

static void test_fastchess_lines(void) {
  g_autoptr(Process) match =
      run_match(EQUALS " -rounds 2 -ratinginterval 1 -output format=fastchess");
  assert_status(match, 0);
  assert_stdout(match, "...\n"
                       "Ptnml(0-2): [0, 0, 1, 0, 0], WL/DD Ratio: inf\n"
                       "...\n"
                       "Finished game 4 (base vs new): 1-0 {White wins}\n"
                       "--------------------------------------------------\n"
                       "Results of new vs base (60+0.5, NULL, NULL, book.epd):\n"
                       "Elo: 0.00 +/- ..., nElo: ... +/- ...\n"
                       "LOS: ... %, DrawRatio: 100.00 %, PairsRatio: nan\n"
                       "Games: 4, Wins: 2, Losses: 2, Draws: 0, Points: 2.0 (50.00 %)\n"
                       "Ptnml(0-2): [0, 0, 2, 0, 0], WL/DD Ratio: inf\n"
                       "--------------------------------------------------\n"
                       "Finished match\n");

  g_autoptr(Process) no_pairs =
      run_match(EQUALS " -rounds 1 -output format=fastchess -report penta=false");
  assert_stdout_has(no_pairs, "LOS: ... %, DrawRatio: 0.00 %\nGames: 2, ...\n-----...");
}

static void test_rating_interval(void) {
  static const struct {
    const char *flags;
    guint n_ratings;
  } cases[] = {{"-testEnv", 2},
               {"-testEnv -report penta=false", 4},
               {"-testEnv -games 1 -rounds 8", 4},
               {"-output format=cutechess -testEnv", 4}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *flags =
        g_strconcat(EQUALS " -rounds 4 -ratinginterval 2 ", cases[i].flags, NULL);
    g_autoptr(Process) match = run_match(flags);
    g_assert_cmpuint(text_count(match->out, "^Elo"), ==, cases[i].n_ratings);
  }
}

/* 3 wins in 4 games are 400 log10(3) Elo. The book makes the winner of each game certain. */
static void test_single_games_are_rated(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "book.epd", "3/4/5\n2/2\n1/4\n1/5\n");
  g_autoptr(Process) match = process_run_ok(
      scratch,
      "bouton-match " EQUALS
      " -games 1 -rounds 4 -openings file=book.epd order=sequential -output format=fastchess");
  assert_stdout_has(match,
                    "Elo: 190.85 +/- ...\nLOS: ...\nGames: 4, Wins: 3, Losses: 1, ...\n-----...");
}

static void test_sprt_lines(void) {
  g_autoptr(Process) cutechess =
      run_match(UNEQUALS " -sprt elo0=0 elo1=100 -sprt-exit -output format=cutechess");
  assert_status(cutechess, 0);
  assert_stdout(cutechess, "...\n"
                           "Elo difference: inf +/- nan, ...\n"
                           "SPRT: llr ... (1...%), lbound -2.94, ubound 2.94 - H1 was accepted\n"
                           "Finished match\n");
  g_autoptr(Process) fastchess =
      run_match(EQUALS " -sprt elo0=0 elo1=100 -sprt-exit -output format=fastchess");
  assert_status(fastchess, 3);
  assert_stdout(fastchess, "...\n"
                           "LLR: -... (-1...%) (-2.94, 2.94) [0.00, 100.00]\n"
                           "-----...\n"
                           "SPRT ([0.00, 100.00]) completed - H0 was accepted\n"
                           "Finished match\n");
}

static void test_forfeits_have_the_usual_words(void) {
  const char *const cases[][2] = {
      {"'cmd=fake-engine cheat'", "White makes an illegal move"},
      {"'cmd=fake-engine crash'", "White disconnects"},
      {"'cmd=fake-engine late' st=0.05", "White loses on time"},
      {"'cmd=fake-engine deaf' -startup-ms 700", "White's connection stalls"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *arguments = g_strdup_printf(
        "-engine name=A %s -engine cmd=bouton name=B -games 1 -rounds 1 -output format=cutechess",
        cases[i][0]);
    g_autoptr(Process) match = run_match(arguments);
    g_autofree char *expected = g_strdup_printf(
        "Started game 1 of ...\nFinished game 1 (A vs B): 0-1 {%s}\n...\n", cases[i][1]);
    assert_stdout(match, expected);
    /* OpenBench stops reading at a blank line, so our own account goes to standard error. */
    g_assert_cmpuint(text_count(match->out, "^[ ]*\\n"), ==, 0);
    assert_stderr_has(match, "Game 1 is forfeited: A ...");
  }
}

static void test_more_entrants_are_ranked(void) {
  g_autoptr(Process) match = run_match("-engine 'cmd=fake-engine cheat' name=worst " EQUALS
                                       " -rounds 1 -output format=cutechess");
  g_autofree char *rows = text_find_all(match->out, "^ +(\\d \\w+) .* 4 +[\\d.]+% +0.0%$");
  assert_matches(rows, "1 ...\n2 ...\n3 worst\n");
  g_assert_cmpuint(text_count(match->out, "^Score of"), ==, 0);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/script-lines/the-interval-counts-pairs-where-fastchess-does",
                  test_rating_interval);
  g_test_add_func("/script-lines/cutechess-gives-the-score-after-each-game", test_cutechess_lines);
  g_test_add_func("/script-lines/fastchess-gives-the-counts-of-pairs", test_fastchess_lines);
  g_test_add_func("/script-lines/games-without-pairs-are-rated-singly",
                  test_single_games_are_rated);
  g_test_add_func("/script-lines/the-sprt-names-the-accepted-hypothesis", test_sprt_lines);
  g_test_add_func("/script-lines/forfeits-have-the-words-that-scripts-count",
                  test_forfeits_have_the_usual_words);
  g_test_add_func("/script-lines/more-than-two-entrants-are-ranked", test_more_entrants_are_ranked);
  return g_test_run();
}
