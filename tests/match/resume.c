/* bouton-match carries on from a PGN file, however the run that wrote it ended. */
#include "match/results.h"

/* Long enough to be interrupted. The engines make mistakes, but the same ones in every run. */
#define LONG_MATCH                                                                                 \
  "bouton-match 'bouton --skill 9 --seed 1' 'bouton --skill 12 --seed 2' -rounds 3000 "            \
  "-concurrency 2 -json"
#define SHORT_MATCH "bouton-match bouton bouton -rounds 1"

/* Resumes the long match, and signals it once it has stored some more games. */
static Process *interrupt(const Scratch *scratch, int signal) {
  gsize size_before = scratch_size(scratch, "games.pgn");
  Process *match = process_start(scratch, LONG_MATCH " -pgnout games.pgn -resume");
  wait_while_running(match, scratch_size(scratch, "games.pgn") >= size_before + 10000);
  process_signal(match, signal);
  process_wait(match);
  return match;
}

static void fill_the_disk(const Scratch *scratch) {
  g_autoptr(Process) match = process_run_with(scratch, &(ProcessOptions){.max_file_bytes = 51200},
                                              LONG_MATCH " -pgnout games.pgn");
  assert_status(match, 1);
  assert_stderr(match,
                "...\n"
                "bouton-match: cannot write games.pgn: File too large; add -resume to carry on\n");
  /* The game that did not fit has been taken out again. */
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "(1-0|0-1)\n\n\\z"), ==, 1);
}

/* One match suffers every mishap in turn, since playing it takes most of this program's time. */
static void test_resuming_gives_the_games_of_an_unbroken_run(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  fill_the_disk(scratch);

  g_autoptr(Process) killed = interrupt(scratch, SIGKILL);
  assert_status(killed, KILLED_BY(SIGKILL));
  g_autoptr(Process) terminated = interrupt(scratch, SIGTERM);
  assert_status(terminated, 1);
  assert_stderr(terminated, "...\nbouton-match: interrupted; add -resume to carry on\n");

  run_ok(scratch, "truncate --size=-30 games.pgn");
  g_autoptr(Process) resumed = process_run_ok(scratch, LONG_MATCH " -pgnout games.pgn -resume");
  assert_stderr(resumed, "bouton-match: games.pgn: dropped a last game that was cut short\n"
                         "bouton-match: resuming after ... games\n"
                         "...\n");

  g_autoptr(Process) unbroken = process_run_ok(scratch, LONG_MATCH " -pgnout whole.pgn");
  g_assert_cmpuint(pgn_count_games(scratch, "whole.pgn"), ==, 6000);
  g_assert_cmpstr(resumed->out, ==, unbroken->out);
  assert_same_games(scratch, "games.pgn", "whole.pgn");
}

/* Plays the short match into whole.pgn, and returns that file. */
static char *play_short_match(const Scratch *scratch) {
  run_ok(scratch, SHORT_MATCH " -pgnout whole.pgn");
  g_assert_cmpuint(pgn_count_games(scratch, "whole.pgn"), ==, 2);
  return scratch_read(scratch, "whole.pgn");
}

/* Resumes from the first bytes of the whole file and then some NULs, which is what a power cut can
 * leave. The file must become whole again. */
static Process *resume_torn(const Scratch *scratch, const char *whole, gsize kept, gsize nuls) {
  g_autofree char *torn = g_malloc0(kept + nuls + 1);
  memcpy(torn, whole, kept);
  g_autofree char *file = g_strdup_printf("torn-at-%zu.pgn", kept);
  scratch_write_bytes(scratch, file, torn, kept + nuls);
  Process *match = process_run_ok(scratch, SHORT_MATCH " -pgnout %s -resume", file);
  run_ok(scratch, "cmp %s whole.pgn", file);
  return match;
}

static void test_torn_game_is_played_again(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autofree char *whole = play_short_match(scratch);
  for (gsize kept = 0; kept <= 3; kept++)
    process_free(resume_torn(scratch, whole, kept, 0));
  for (gsize kept = 8; kept <= strlen(whole); kept += 23)
    process_free(resume_torn(scratch, whole, kept, 0));
  /* What is left of these tags is the name of an earlier one. */
  const char *tags[] = {"[BlackFiles", "[Rounds", "[WhiteFiles"};
  for (gsize i = 0; i < G_N_ELEMENTS(tags); i++)
    process_free(resume_torn(scratch, whole, g_strrstr(whole, tags[i]) - whole + 6, 0));
}

static void test_trailing_nuls_are_dropped(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autofree char *whole = play_short_match(scratch);
  gsize first_game_size = g_strrstr(whole, "[Event ") - whole;
  g_autoptr(Process) match = resume_torn(scratch, whole, first_game_size, 300);
  g_autofree char *expected =
      g_strdup_printf("bouton-match: torn-at-%zu.pgn: dropped a last game that was cut short\n"
                      "bouton-match: resuming after 1 games\n",
                      first_game_size);
  assert_stderr(match, expected);

  const gsize within_first_game[] = {0, 3, 100};
  for (gsize i = 0; i < G_N_ELEMENTS(within_first_game); i++)
    process_free(resume_torn(scratch, whole, within_first_game[i], 300));
}

/* A match with these flags must fail with this message, and leave the file as it was. */
static void assert_refused(const Scratch *scratch, const char *file, const char *flags,
                           const char *message) {
  run_ok(scratch, "cp %s before", file);
  g_autoptr(Process) match =
      process_run(scratch, "bouton-match bouton bouton -pgnout %s %s", file, flags);
  assert_status(match, 1);
  assert_stdout(match, "");
  assert_stderr(match, message);
  run_ok(scratch, "cmp %s before", file);
}

static void test_foreign_file_is_left_alone(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autofree char *normal_play = play_short_match(scratch);
  scratch_write_bytes(scratch, "torn.pgn", normal_play, 250);
  scratch_write(scratch, "notes.pgn", "my notes\n");
  scratch_write(scratch, "other.pgn", "[Event \"x\"]\n[White \"a\"]\n");
  const char binary[] = "\0\0my data";
  scratch_write_bytes(scratch, "binary.pgn", binary, sizeof binary - 1);

  const char *files[] = {"whole.pgn", "torn.pgn", "notes.pgn", "other.pgn", "binary.pgn"};
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *message = g_strdup_printf(
        "bouton-match: cannot resume %s: the game at line 1 is not from this tournament...\n",
        files[i]);
    assert_refused(scratch, files[i], "-misere -resume", message);
  }
}

static void test_file_is_not_overwritten(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, SHORT_MATCH " -pgnout games.pgn");
  assert_refused(
      scratch, "games.pgn", "",
      "bouton-match: games.pgn already exists; add -resume to carry on, or name another file\n");
}

static void test_rounds_can_grow_but_not_shrink(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, "bouton-match bouton bouton -rounds 2 -pgnout games.pgn");
  assert_refused(scratch, "games.pgn", "-rounds 1 -resume",
                 "bouton-match: cannot resume games.pgn: the game at line ... lies outside the "
                 "-rounds or the -shard asked for\n");
  run_ok(scratch, "bouton-match bouton bouton -rounds 3 -pgnout games.pgn -resume");
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 6);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/resume/a-full-disk-and-signals-change-no-game",
                  test_resuming_gives_the_games_of_an_unbroken_run);
  g_test_add_func("/resume/a-game-torn-at-any-byte-is-played-again",
                  test_torn_game_is_played_again);
  g_test_add_func("/resume/nuls-at-the-end-of-the-file-are-dropped",
                  test_trailing_nuls_are_dropped);
  g_test_add_func("/resume/a-file-that-is-not-this-tournaments-is-left-alone",
                  test_foreign_file_is_left_alone);
  g_test_add_func("/resume/without-the-flag-a-file-is-not-overwritten",
                  test_file_is_not_overwritten);
  g_test_add_func("/resume/the-rounds-can-grow-but-not-shrink",
                  test_rounds_can_grow_but_not_shrink);
  return g_test_run();
}
