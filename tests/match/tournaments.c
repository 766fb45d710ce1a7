/* Which games bouton-match plays, from which openings, and when it stops. */
#include "match/results.h"

static void test_perfect_engines_split_every_pair(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  const char *rules[] = {"", "-misere", "--max-take=3 --misere"};
  for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
    g_autoptr(Process) match =
        process_run_ok(scratch, "bouton-match bouton bouton %s -rounds 200", rules[i]);
    assert_stdout_has(match, "Pairs: 0 won, 200 split, 0 lost\n"
                             "Elo: 0, with no estimate of the error, as every pair was split\n");
    assert_stderr(match, "bouton-match: 20 of 20 pairs were split...\n");
  }
}

static void test_openings_vary_and_half_are_won(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, "bouton-match bouton bouton -rounds 500 -srand 7 -pgnout games.pgn");
  g_assert_cmpuint(pgn_count_distinct(scratch, "games.pgn", "FEN"), >, 480);
  guint first_player_wins = scratch_count(scratch, "games.pgn", "Result \"1-0");
  g_assert_cmpuint(first_player_wins, >, 430);
  g_assert_cmpuint(first_player_wins, <, 570);
}

/* Plays a tournament, and returns the opening of each round, one to a line. */
static char *play_for_openings(const char *arguments) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, "bouton-match %s -pgnout games.pgn", arguments);
  g_autofree char *of_each_game = pgn_tag_values(scratch, "games.pgn", "FEN");
  return text_find_all(of_each_game,
                       "^(.+)\n(?:\\1\n)*"); /* the first of each run of equal lines */
}

static void test_openings_depend_on_seed_and_round(void) {
  g_autofree char *openings = play_for_openings("bouton bouton bouton -rounds 9 -srand 7");
  g_autofree char *longer = play_for_openings("bouton bouton -rounds 50 -srand 7");
  g_autofree char *other_seed = play_for_openings("bouton bouton -rounds 9 -srand 8");
  g_assert_cmpuint(text_count(openings, "\n"), ==, 9);
  g_assert_true(g_str_has_prefix(longer, openings));
  g_assert_cmpstr(other_seed, !=, openings);
}

/* The book has ten lines, of which one is a finished game. */
static void write_book(const Scratch *scratch, const char *more_lines) {
  g_autoptr(Process) positions =
      process_run_ok(scratch, "bouton positions --heaps 2 --max 3 --all");
  g_autofree char *book = g_strconcat(positions->out, more_lines, NULL);
  scratch_write(scratch, "book", book);
}

static void test_book_is_played_through(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  write_book(scratch, "");
  g_autoptr(Process) match = process_run_ok(
      scratch,
      "bouton-match bouton bouton -rounds 9 -openings file=book order=random -pgnout games.pgn");
  assert_stderr(match, "bouton-match: book: skipped 1 with no move left\n");
  g_assert_cmpuint(pgn_count_distinct(scratch, "games.pgn", "FEN"), ==, 9);
}

static void test_bad_line_of_a_book_is_named(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  write_book(scratch, "1.5\n");
  g_autoptr(Process) match = process_run(scratch, "bouton-match bouton bouton -openings file=book");
  assert_status(match, 1);
  assert_stdout(match, "");
  assert_stderr(match, "bouton-match: book, line 11: a heap must be a whole number...\n");
}

static void test_gauntlet(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run_ok(scratch, "bouton-match 'bouton --skill 0 --seed 1' bouton fake-engine "
                              "-tournament gauntlet -rounds 4 -ratinginterval 8");
  assert_stdout(
      match,
      "8/16 games, .../s, 0:00:... left, best ...\n"
      "16/16 games, ...\n"
      "Rank  Name                         Games     Wins   Losses   Score  Accuracy  Forfeits...\n"
      "   1  bouton                           8        8        0  100.0%    100.0%         0 ...\n"
      "   1  fake-engine                      8        8        0  100.0%    100.0%         0 ...\n"
      "   3  bouton --skill 0 --seed 1       16        0       16    0.0% ... 0 ...\n"
      "\n"
      "No finite Elo (won every rated game): bouton, fake-engine\n"
      "\n"
      "No finite Elo (lost every rated game): bouton --skill 0 --seed 1\n"
      "\n"
      "Wins of each row against each column:\n"
      "                                     1      2      3\n"
      "   1  bouton                         -      -      8\n"
      "   2  fake-engine                    -      -      8\n"
      "   3  bouton --skill 0 --seed 1      0      0      -\n"
      "...\n");
}

/* Tests Z at this level against A at level 10. Z is named first, though it sorts last. */
static void assert_sprt(int level, const char *accepted, int report_status) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run_ok(scratch,
                     "bouton-match -engine cmd=bouton name=Z 'option.Skill Level=%d' "
                     "-engine cmd=bouton name=A 'option.Skill Level=10' -each option.Seed=1 "
                     "-sprt elo0=0 elo1=20 -pgnout games.pgn",
                     level);
  g_autofree char *verdict = g_strdup_printf(
      "SPRT for ..., of 0 against 20 normalized Elo: LLR ... (-2.94, 2.94), %s accepted", accepted);
  assert_stdout_has(match, verdict);

  g_autoptr(Process) report =
      process_run(scratch, "bouton-match -report games.pgn -sprt elo0=0 elo1=20 -sprt-exit");
  assert_status(report, report_status);
}

static void test_sprt_passes_a_stronger_engine(void) {
  assert_sprt(15, "H1", 0);
}

static void test_sprt_fails_a_weaker_engine(void) {
  assert_sprt(5, "H0", 3);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/tournaments/perfect-engines-split-every-pair-under-any-rules",
                  test_perfect_engines_split_every_pair);
  g_test_add_func("/tournaments/openings-vary-and-half-are-won",
                  test_openings_vary_and_half_are_won);
  g_test_add_func("/tournaments/an-opening-depends-on-the-seed-and-the-round-alone",
                  test_openings_depend_on_seed_and_round);
  g_test_add_func("/tournaments/a-book-is-played-through-before-it-repeats",
                  test_book_is_played_through);
  g_test_add_func("/tournaments/a-bad-line-of-a-book-is-named", test_bad_line_of_a_book_is_named);
  g_test_add_func("/tournaments/a-gauntlet-pairs-the-first-engine-with-each-other", test_gauntlet);
  g_test_add_func("/tournaments/an-sprt-stops-and-passes-a-stronger-first-engine",
                  test_sprt_passes_a_stronger_engine);
  g_test_add_func("/tournaments/an-sprt-stops-and-fails-a-weaker-first-engine",
                  test_sprt_fails_a_weaker_engine);
  return g_test_run();
}
