/* A tournament played in shards, and the report that puts them together. */
#include "match/results.h"

#define SMALL_TOURNAMENT                                                                           \
  "bouton-match 'bouton --skill 9 --seed 1' bouton 'bouton --skill 3 --seed 1' -rounds 7"
#define LONG_MATCH "bouton-match 'bouton --skill 9 --seed 1' bouton -rounds 3000"

static void play_shard(const Scratch *scratch, int shard) {
  scratch_make_folder(scratch, "shards");
  run_ok(scratch, SMALL_TOURNAMENT " -shard %d/3 -pgnout shards/%d.pgn", shard, shard);
}

static void test_shards_together_are_the_whole(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, SMALL_TOURNAMENT " -pgnout whole.pgn");
  for (int shard = 1; shard <= 3; shard++)
    play_shard(scratch, shard);
  play_shard(scratch, 3); /* as a scheduler may; it must add nothing */
  assert_same_games(scratch, "shards", "whole.pgn");

  g_autoptr(Process) whole = process_run_ok(scratch, "bouton-match -report whole.pgn");
  g_autoptr(Process) merged = process_run_ok(scratch, "bouton-match -report shards shards/2.pgn");
  g_assert_cmpstr(merged->out, ==, whole->out);
  assert_stderr(
      merged,
      "bouton-match: games left out, as duplicates: 12 (the first at shards/2.pgn, line 1)\n");
}

static void test_report_names_what_is_missing(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  play_shard(scratch, 1);
  play_shard(scratch, 3);
  g_autoptr(Process) report =
      process_run_ok(scratch, "bouton-match -report shards/3.pgn shards/1.pgn");
  assert_stdout(report, "Missing: 12 of 42 games (7-12, 25-30)\n"
                        "Missing: 1 of 3 shards (2)\n"
                        "...\n");
}

static void test_tournaments_are_mixed_on_request(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  play_shard(scratch, 1);
  run_ok(scratch, "bouton-match bouton bouton -rounds 1 -pgnout other.pgn");
  g_autoptr(Process) refused = process_run(scratch, "bouton-match -report shards other.pgn");
  assert_status(refused, 1);
  assert_stdout(refused, "");
  assert_stderr(refused, "bouton-match: other.pgn holds games of a different tournament; "
                         "add -mix to count them together\n");

  g_autoptr(Process) mixed =
      process_run_ok(scratch, "bouton-match -report shards other.pgn -mix -csv");
  g_assert_cmpuint(text_count(mixed->out, "\n"), ==, 1 + 4); /* the header and four engines */
}

static void test_killed_shard_carries_on_under_parallel(void) {
  g_autofree char *parallel = g_find_program_in_path("parallel");
  if (parallel == NULL && g_getenv("CI") == NULL) {
    g_test_skip("GNU parallel is not installed");
    return;
  }
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_make_folder(scratch, "games");
  g_autoptr(Process) shard = process_start(scratch, LONG_MATCH " -shard 2/3 -pgnout games/2.pgn");
  wait_while_running(shard, scratch_size(scratch, "games/2.pgn") > 0);
  /* Stopped, it cannot finish before it is killed, and still has its file open for the report. */
  process_signal(shard, SIGSTOP);
  g_autoptr(Process) so_far = process_run_ok(scratch, "bouton-match -report games");
  assert_stdout_has(so_far, "Missing: 2 of 3 shards (1, 3)");
  process_signal(shard, SIGKILL);
  process_wait(shard);

  run_ok(scratch, "parallel --will-cite -j 2 -q " LONG_MATCH
                  " -shard {}/3 -pgnout file=games/{}.pgn ::: 1 2 3");
  g_autoptr(Process) merged = process_run_ok(scratch, "bouton-match -report games -json");
  g_autoptr(Process) unbroken = process_run_ok(scratch, LONG_MATCH " -json");
  g_assert_cmpstr(merged->out, ==, unbroken->out);
}

static void test_without_slurm(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run_with(scratch, &(ProcessOptions){.env = {"PATH=" BUILD_ROOT}},
                       "bouton-match bouton bouton -slurm 4 -pgnout games");
  assert_status(match, 1);
  assert_stdout(match, "");
  assert_stderr(
      match,
      "bouton-match: Slurm's sbatch is not on PATH. GNU parallel can play the shards instead:\n"
      "  parallel ...\n"
      "  bouton-match -report FOLDER\n");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/shards/together-they-are-the-whole", test_shards_together_are_the_whole);
  g_test_add_func("/shards/a-report-names-what-is-missing", test_report_names_what_is_missing);
  g_test_add_func("/shards/another-tournament-is-counted-only-on-request",
                  test_tournaments_are_mixed_on_request);
  g_test_add_func("/shards/under-gnu-parallel-a-killed-shard-carries-on",
                  test_killed_shard_carries_on_under_parallel);
  g_test_add_func("/shards/without-slurm-the-error-points-to-gnu-parallel", test_without_slurm);
  return g_test_run();
}
