/* A tournament's entrants change: they come late, are mended, or are skipped. */
#include "match/results.h"

/* These engines make mistakes, but the same ones in every run. */
#define BOT(name, skill) " -engine name=" name " 'cmd=bouton --seed 1 --skill " skill "'"
#define A BOT("a", "20")
#define B BOT("b", "12")
#define NEW_B BOT("b", "3")
#define C BOT("c", "8")
#define D BOT("d", "5")
#define E BOT("e", "15")
#define MATCH "bouton-match -each timemargin=100000 -ratinginterval 0 -resume"
#define GAMES MATCH " -pgnout games.pgn"
#define OLD_WEAK " 'bouton --skill 8 --seed 3'"

/* Asserts that games.pgn reports, with no remark, just as a match of these flags that never
 * changed.
 */
static void assert_like_unchanged(const Scratch *scratch, const char *flags) {
  run_ok(scratch, "rm -f unchanged.pgn");
  g_autoptr(Process) unchanged =
      process_run_ok(scratch, MATCH " -pgnout unchanged.pgn -json %s", flags);
  g_autoptr(Process) report = process_run_ok(scratch, "bouton-match -report games.pgn -json");
  assert_stderr(report, "");
  g_assert_cmpstr(report->out, ==, unchanged->out);
  guint n_games = pgn_count_games(scratch, "unchanged.pgn");
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, n_games);
  g_assert_cmpuint(pgn_count_distinct(scratch, "games.pgn", "Tournament"), ==, 1);
}

static void assert_refused(const Scratch *scratch, const char *flags, const char *message) {
  run_ok(scratch, "cp games.pgn before");
  g_autofree char *files_before = scratch_list(scratch, ".");
  g_autoptr(Process) match = process_run(scratch, GAMES " %s", flags);
  g_assert_cmpint(match->status, >, 0);
  assert_stderr_has(match, message);
  run_ok(scratch, "cmp games.pgn before");
  g_autofree char *files = scratch_list(scratch, ".");
  g_assert_cmpstr(files, ==, files_before);
}

static void test_growth(gconstpointer data) {
  const char *kind = data;
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B C " -rounds 2 %s", kind);
  run_ok(scratch, GAMES A B C D " -rounds 3 %s", kind);
  run_ok(scratch, GAMES A NEW_B C D " -rounds 4 -replay b %s", kind);
  run_ok(scratch, GAMES A NEW_B C D E " -rounds 4 -replay d -replay a %s", kind);
  run_ok(scratch, GAMES A NEW_B C D E " -rounds 5 %s", kind);
  g_autofree char *flags = g_strconcat(A NEW_B C D E " -rounds 5 ", kind, NULL);
  assert_like_unchanged(scratch, flags);
}

static void test_numbers_are_a_stored_format(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B " -rounds 2 -games 1");
  run_ok(scratch, GAMES A B C " -rounds 2 -games 1");
  run_ok(scratch, GAMES A B C " -rounds 3 -games 1");
  const char *expected[][2] = {{"Game", "1/2\n2/2\n3/6\n4/6\n5/6\n6/6\n7/9\n8/9\n9/9\n"},
                               {"Round", "1\n2\n1\n1\n2\n2\n3\n3\n3\n"},
                               {"White", "a\nb\na\nb\nc\nc\na\na\nb\n"},
                               {"Black", "b\na\nc\nc\na\nb\nb\nc\nc\n"}};
  for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
    g_autofree char *values = pgn_tag_values(scratch, "games.pgn", expected[i][0]);
    g_assert_cmpstr(values, ==, expected[i][1]);
  }
  assert_file_has(scratch, "games.pgn", "[Schedule \"entrants=3 games=1 after=2x2\"]");
  assert_file_has(scratch, "games.pgn",
                  "[Digests \"682e76b95de0f4c7 2c458590b87e1397 92049448f716366a\"]");
}

static void test_refusals(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B C " -rounds 1");
  const char *cases[][2] = {
      {A NEW_B C, "...limits of b have changed; add -replay b to play its games again"},
      {A NEW_B C " -replay c", "...limits of b have changed; add -replay b..."},
      {A " bouton" C, "...engine 2 was 'b', and is now bouton; add -replay bouton to play..."},
      {D E, "...must all be the same"},
      {A B " -sprt elo0=0 elo1=5", "...more than the two engines that an SPRT compares"},
      {A B " env=KEY=secret" C, "...limits of b have changed; add -replay b..."},
      {A B " legal=on" C, "...limits of b have changed; add -replay b..."},
      {A B C " -keep b -replay b", "...give -replay or -keep for b, not both"},
      {A B C " -keep z", "...-keep names the engine 'z', but no engine has that name"},
      {A B C " -replay b -misere", "...is not from this tournament..."},
      {A B C D " -tournament gauntlet", "...its rounds have other pairings"},
      {A B C " -replay z", "...-replay names the engine 'z', but no engine has that name"},
      {A B C " -replay b -shard 1/1", "...-replay does not work with -shard or -slurm; join..."},
      {A B C " -replay b -slurm 2", "...-replay does not work with -shard or -slurm; join..."},
      {A B C D " -shard 1/1", "...the engines cannot change under -shard; join..."},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_refused(scratch, cases[i][0], cases[i][1]);
}

static void test_any_order(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES B D " -rounds 1");
  run_ok(scratch, GAMES A B C D " -rounds 2");
  run_ok(scratch, GAMES D " id=17" C B A " -rounds 3");
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "Tournament"), ==, 36);
  g_autoptr(Process) grown = process_run_ok(scratch, "bouton-match -report games.pgn -csv");
  g_autoptr(Process) unchanged =
      process_run_ok(scratch, MATCH A B C D " -rounds 3 -csv -pgnout unchanged.pgn");
  assert_stderr(grown, "");
  g_assert_cmpstr(grown->out, ==, unchanged->out);
}

static void test_withdrawal(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B C " -rounds 1");
  g_autoptr(Process) live = process_run_ok(scratch, GAMES A D C " -rounds 2 -csv -feedback notes");
  assert_file_has(scratch, "notes/b.txt", "It won ... of 4 games.");
  assert_stderr_has(live, "...: b is withdrawn; its games still count, unless you add -replay b");
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 4 + 12);
  g_autoptr(Process) report = process_run_ok(scratch, "bouton-match -report games.pgn -csv");
  assert_stderr(report, "");
  g_assert_cmpstr(report->out, ==, live->out);
  run_ok(scratch, "truncate --size=-10 games.pgn");
  g_autoptr(Process) torn = process_run_ok(scratch, "bouton-match -report games.pgn");
  assert_stdout(torn, "Missing: 1 of 12 games among those that are not withdrawn\n"
                      "Missing games by entrant: c (1), d (1)\n...\n");
  run_ok(scratch, GAMES A C D " -rounds 2 -replay b");
  assert_like_unchanged(scratch, A C D " -rounds 2");
  run_ok(scratch, GAMES A B C D " -rounds 2");
  assert_like_unchanged(scratch, A B C D " -rounds 2");
}

static void test_seeds_stay(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B C " -rounds 1 -tournament gauntlet");
  assert_refused(scratch, B A C " -tournament gauntlet", "...must keep its seeds...");
  run_ok(scratch, GAMES A D C " -rounds 1 -tournament gauntlet");
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 6);
}

static void test_stored_openings(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B " -rounds 1 -rules kayles");
  run_ok(scratch, "sed -i -E 's|(FEN \"[0-9/]*)|\\1/0/0|' games.pgn");
  run_ok(scratch, GAMES A B C " -rounds 1 -rules kayles");
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "/0/0 p1"), ==, 6);
}

static void test_joined_shards(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, MATCH A B " -rounds 3 -shard 1/2 -pgnout 1.pgn");
  run_ok(scratch, MATCH A B " -rounds 3 -shard 2/2 -pgnout 2.pgn");
  run_ok(scratch, "sh -c 'cat 1.pgn 2.pgn >games.pgn'");
  run_ok(scratch, GAMES A B C " -rounds 3");
  assert_like_unchanged(scratch, A B C " -rounds 3");
}

#define REPLAY GAMES A NEW_B C " -rounds 1"

/* Every step of a replay ends in an fsync, so this stops it after each one in turn. The run that
 * recovers is killed at the same count, and the one after that must finish the work. */
static void test_killed_replay(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B C " -rounds 1");
  run_ok(scratch, GAMES A B C " -rounds 1 -replay c");
  run_ok(scratch, "sh -c 'mkdir start; cp games.* start'");
  run_ok(scratch, REPLAY " -replay b");
  run_ok(scratch, "sh -c 'mv games.pgn whole.pgn; mv games.pgn.replaced whole.replaced'");
  g_assert_cmpuint(pgn_count_games(scratch, "whole.replaced"), ==, 8);
  guint step = 1;
  for (;; step++) {
    run_ok(scratch, "cp start/games.pgn start/games.pgn.replaced .");
    g_autofree char *when = g_strdup_printf("KILL_AT_STEP=%u", step);
    ProcessOptions options = {.env = {when, "LD_PRELOAD=" BUILD_ROOT "/tests/match/kill-at-step.so",
                                      "ASAN_OPTIONS=verify_asan_link_order=0"}};
    g_autoptr(Process) killed = process_run_with(scratch, &options, REPLAY " -replay b");
    if (killed->status == 0)
      break;
    assert_status(killed, KILLED_BY(SIGKILL));
    if (step % 2 == 0)
      process_free(process_run_with(scratch, &options, REPLAY));
    run_ok(scratch, REPLAY);
    assert_same_games(scratch, "games.pgn", "whole.pgn");
    run_ok(scratch, "cmp games.pgn.replaced whole.replaced");
    g_autofree char *files = scratch_list(scratch, ".");
    g_assert_cmpstr(files, ==, "games.pgn\ngames.pgn.replaced\nstart\nwhole.pgn\nwhole.replaced\n");
  }
  g_assert_cmpuint(step, >, 9);
}

static void test_full_disk(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B C " -rounds 1");
  run_ok(scratch, "cp games.pgn before");
  g_autoptr(Process) full =
      process_run_with(scratch, &(ProcessOptions){.max_file_bytes = 1000}, REPLAY " -replay b");
  assert_stderr(full, "bouton-match: cannot write games.pgn...next: File too large\n");
  run_ok(scratch, "cmp games.pgn before");
  run_ok(scratch, REPLAY);
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn.replaced"), ==, 4);
  assert_like_unchanged(scratch, A NEW_B C " -rounds 1");
}

static void test_file_without_digests(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, "install -m 640 '%s/tests/compat/stored/0.1.0/plain.pgn' games.pgn", SOURCE_ROOT);
  assert_refused(scratch, "bouton" NEW_B " -replay b", "...must all be the same");
  run_ok(scratch, GAMES " bouton" OLD_WEAK C " -rounds 4");
  run_ok(scratch, GAMES " bouton" OLD_WEAK D " -rounds 4 -replay d");
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 24);
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn.replaced"), ==, 16);
  /* A replay of a first entrant that was stopped is finished, if its line is as it was. */
  scratch_write(scratch, "games.pgn.replaying", "2\n");
  run_ok(scratch, GAMES " bouton" OLD_WEAK D " -rounds 4");
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 24);
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn.replaced"), ==, 32);
  g_autoptr(Process) mode = process_run_ok(scratch, "stat -c %%a games.pgn");
  assert_stdout(mode, "640\n");
}

static void test_skipped(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) live = process_run_ok(scratch, GAMES A " -engine \"name=it's\" cmd=false" C
                                                            " -rounds 2 -skip-broken -csv");
  assert_standings(live, "rank,name,games,score,skipped\n1,a,4,...,\n...,c,4,...,\n"
                         ",it's,0,,exited with status 1\n");
  g_autoptr(Process) csv = process_run_ok(scratch, "bouton-match -report games.pgn -csv");
  g_assert_cmpstr(csv->out, ==, live->out);
  assert_stderr_has(csv, "Missing games by entrant: it's (all), a (4), c (4)");
  g_autoptr(Process) text = process_run_ok(scratch, "bouton-match -report games.pgn");
  assert_stdout_has(text, "   -  it's    skipped: it exited with status 1");
  g_autoptr(Process) json = process_run_ok(scratch, "bouton-match -report games.pgn -json");
  assert_stdout_has(json, "      \"name\" : \"it's\",\n      \"rank\" : null,");
  assert_stdout_has(json, "      \"skipped\" : \"exited with status 1\"...");

  /* It has no games to replace, so it needs no -replay. */
  run_ok(scratch, GAMES A B C " -rounds 2");
  assert_like_unchanged(scratch, A B C " -rounds 2");
}

static void test_missing_games_of_a_gauntlet(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B C " -rounds 2 -tournament gauntlet");
  run_ok(scratch, GAMES A B C D " -rounds 2 -tournament gauntlet");
  run_ok(scratch, "truncate --size=-10 games.pgn");
  g_autoptr(Process) report = process_run_ok(scratch, "bouton-match -report games.pgn");
  assert_stdout(report,
                "Missing: 1 of 12 games (12)\nMissing games by entrant: a (1), d (1)\n...\n");
}

static void test_torn_first_game_under_site(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B " -rounds 1 -site Club");
  for (guint n_lines = 7; n_lines <= 16; n_lines++) {
    run_ok(scratch, "sh -c 'head -n %u games.pgn >torn.pgn'", n_lines);
    g_autoptr(Process) report = process_run(scratch, "bouton-match -report torn.pgn");
    assert_stderr(report,
                  "bouton-match: games left out, as cut short...\n...no finished game...\n");
  }
}

static void test_a_torn_list_of_replays_is_not_run_into_the_next(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, GAMES A B " -rounds 1");
  scratch_write(scratch, "games.pgn.replaying", "2\n1");
  /* This stops the run just after it has written the list. */
  scratch_make_folder(scratch, "games.pgn.next");
  g_autoptr(Process) match = process_run(scratch, GAMES A B " -rounds 1");
  assert_status(match, 1);
  assert_file(scratch, "games.pgn.replaying", "2\n2\n");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_data_func("/entries/a-grown-round-robin-is-like-one-that-never-changed", "",
                       test_growth);
  g_test_add_data_func("/entries/a-grown-gauntlet-is-like-one-that-never-changed",
                       "-tournament gauntlet -seeds 2", test_growth);
  g_test_add_data_func("/entries/single-games-grow-like-pairs", "-games 1", test_growth);
  g_test_add_func("/entries/numbers-and-digests-stay-as-stored", test_numbers_are_a_stored_format);
  g_test_add_func("/entries/other-changes-are-refused-by-name", test_refusals);
  g_test_add_func("/entries/entrants-may-be-listed-in-any-order", test_any_order);
  g_test_add_func("/entries/a-withdrawn-entrant-keeps-its-games-and-gets-no-more", test_withdrawal);
  g_test_add_func("/entries/a-gauntlet-keeps-its-seeds", test_seeds_stay);
  g_test_add_func("/entries/a-stored-round-keeps-its-opening", test_stored_openings);
  g_test_add_func("/entries/joined-shards-take-a-late-entrant", test_joined_shards);
  g_test_add_func("/entries/a-replay-killed-at-any-step-loses-nothing", test_killed_replay);
  g_test_add_func("/entries/a-replay-on-a-full-disk-loses-nothing", test_full_disk);
  g_test_add_func("/entries/only-late-entrants-may-change-in-a-file-without-digests",
                  test_file_without_digests);
  g_test_add_func("/entries/a-skipped-entrant-is-listed-without-a-score", test_skipped);
  g_test_add_func("/entries/missing-games-name-their-entrants", test_missing_games_of_a_gauntlet);
  g_test_add_func("/entries/a-torn-first-game-is-not-counted-under-any-site",
                  test_torn_first_game_under_site);
  g_test_add_func("/entries/a-torn-list-of-replays-is-not-run-into-the-next",
                  test_a_torn_list_of_replays_is_not_run_into_the_next);
  return g_test_run();
}
