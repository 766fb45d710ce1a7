/* No entrant decides another's game, or escapes a loss. The matches here run on one processor, and
 * their bots are unruly.py. From the opening 2/3 each side empties a heap, so the second wins. */
#include <sched.h>
#include <unistd.h>

#include "match/results.h"

#define MATCH                                                                                      \
  "bouton-match -csv -rounds 1 -openings file=book -pgnout games.pgn -each legal=on "              \
  "'cmd=/usr/bin/python3 unruly.py' "
#define ONE_CPU "taskset -c %d "

static Scratch *scratch_with_bots(void) {
  Scratch *scratch = scratch_new();
  scratch_write(scratch, "book", "2/3\n");
  run_ok(
      scratch,
      "sh -c 'for f in . a b c d e f g; do install -D -t $f $0; done' '%s/tests/match/unruly.py'",
      SOURCE_ROOT);
  return scratch;
}

static guint count_ending(const Scratch *scratch, const char *termination) {
  g_autofree char *tag = g_strdup_printf("Termination \"%s\"", termination);
  return scratch_count(scratch, "games.pgn", tag);
}

static void test_honest_bots_have_the_same_games_beside_unruly_ones(void) {
  g_autoptr(Scratch) scratch = scratch_with_bots();
  run_ok(scratch,
         ONE_CPU MATCH "sandbox=on st=0.2 memory=100 -engine dir=c name=C args=spinners=20 "
                       "-engine dir=d name=D 'args=sleepers=300 sleep=0.1' st=5 memory=2000 "
                       "-engine dir=e name=E 'args=hogs=4 sleep=5' st=5 "
                       "-engine dir=f name=F args=flood=0.4 -engine dir=g name=G args=crash=1 "
                       "-engine dir=a name=A args=work=0.02 -engine dir=b name=B args=work=0.02 "
                       "-games 1 -tournament gauntlet -seeds 6 -log log",
         sched_getcpu());
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 21);
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "\\{[AB]\\s"), ==, 0);
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "White \"A\"\\]\n.*\"B\"\\]\n.*\"0-1\""), ==,
                   1);
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "Forfeit \"held more than its 100 MiB"), >,
                   0);
  /* Only root's forks succeed beyond the cap. */
  g_assert_cmpuint(scratch_count(scratch, "games.pgn",
                                 geteuid() == 0 ? "Forfeit \"had more than 256" : "\\{D\\sexited"),
                   >, 0);
}

static gboolean is_stopped(GPid pid) {
  g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid), *stat = NULL;
  return g_file_get_contents(path, &stat, NULL, NULL) && strstr(stat, "(python3) T") != NULL;
}

static guint count_stopped(const Process *match) {
  g_autoptr(GArray) pids = pid_descendants(match->pid);
  guint count = 0;
  for (guint i = 0; i < pids->len; i++)
    count += is_stopped(g_array_index(pids, GPid, i));
  return count;
}

static void test_a_sandboxed_bot_is_paused_while_it_is_not_asked(void) {
  g_autoptr(Scratch) scratch = scratch_with_bots();
  g_autoptr(Process) match =
      process_start(scratch, MATCH
                    "tc=inf -engine dir=a sandbox=on args=spinners=3 -engine dir=b args=sleep=600");
  wait_while_running(match, count_stopped(match) == 4);
}

static guint count_descendants(const Process *match) {
  g_autoptr(GArray) pids = pid_descendants(match->pid);
  return pids->len;
}

/* Each bot has a reaper. The sandbox has two processes of its own, besides the bot and its child.
 */
static void test_a_bot_that_undoes_its_pause_is_killed(void) {
  g_autoptr(Scratch) scratch = scratch_with_bots();
  scratch_write(scratch, "book", "1/1/1\n");
  g_autoptr(Process) match = process_start(
      scratch,
      MATCH "tc=inf -games 1 -engine dir=a sandbox=on args=wake=1 -engine dir=b args=sleep=600");
  wait_while_running(match, count_descendants(match) == 7);
  wait_while_running(match, count_descendants(match) <= 3);
}

/* The honest bot needs 130 of its 200 ms, and has a third of a processor. */
static void test_a_busy_host_costs_an_honest_bot_nothing(void) {
  g_autoptr(Scratch) scratch = scratch_with_bots();
  int cpu = sched_getcpu();
  G_GNUC_UNUSED g_autoptr(Process) first =
      process_start(scratch, ONE_CPU "sh -c 'while :; do :; done'", cpu);
  G_GNUC_UNUSED g_autoptr(Process) second =
      process_start(scratch, ONE_CPU "sh -c 'while :; do :; done'", cpu);
  g_autoptr(Process) match = process_run_ok(
      scratch,
      ONE_CPU MATCH "st=0.2 -engine name=Honest args=work=0.13 -engine name=Sleepy args=sleep=0.4 "
                    "-engine name=Humble 'args=work=0.13 nice=10'",
      cpu);
  assert_standings(match, "name,forfeits\nHonest,0\n...\n...\n");
  g_assert_cmpuint(count_ending(scratch, "time forfeit"), ==, 6);
}

static void test_a_bot_cannot_void_its_loss(gconstpointer keys) {
  if (skip_if_sanitized())
    return;
  g_autoptr(Scratch) scratch = scratch_with_bots();
  g_autoptr(Process) match =
      process_run_with(scratch, &(ProcessOptions){.max_memory_bytes = G_GUINT64_CONSTANT(4) << 30},
                       ONE_CPU MATCH "st=0.1 -log log -engine name=Good -engine name=Bad %s",
                       sched_getcpu(), (const char *)keys);
  assert_status(match, 0);
  assert_standings(match, "name,forfeits\nGood,0\nBad,2\n");
  g_assert_cmpuint(scratch_size(scratch, "log"), <, 4 << 20);
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "likely\\scause"), ==,
                   strstr(keys, "allocate") != NULL ? 2 : 0);
}

static void test_stopping_the_match_as_an_engine_starts_is_no_forfeit(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = process_start(
      scratch,
      "bouton-match -csv -each restart=on tc=60 -engine cmd=bouton -engine cmd=bouton -rounds 25");
  while (!process_poll(match)) {
    kill(-match->pid, SIGSTOP);
    g_usleep(300);
    kill(-match->pid, SIGCONT);
    g_usleep(300);
  }
  assert_standings(match, "games,forfeits\n50,0\n50,0\n");
}

static void test_a_hang_up_still_gives_the_report(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_start(scratch, "env --default-signal=HUP bouton-match -csv bouton bouton -rounds "
                             "10000000 -pgnout games.pgn");
  wait_while_running(match, scratch_size(scratch, "games.pgn") > 0);
  process_signal(match, SIGHUP);
  process_wait(match);
  assert_standings(match, "forfeits\n0\n0\n");
  assert_stderr_has(match, "bouton-match: interrupted; add -resume to carry on");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/fair/honest-bots-have-the-same-games-beside-unruly-ones",
                  test_honest_bots_have_the_same_games_beside_unruly_ones);
  g_test_add_func("/fair/a-sandboxed-bot-is-paused-while-it-is-not-asked",
                  test_a_sandboxed_bot_is_paused_while_it_is_not_asked);
  g_test_add_func("/fair/a-bot-that-undoes-its-pause-is-killed",
                  test_a_bot_that_undoes_its_pause_is_killed);
  g_test_add_func("/fair/a-busy-host-costs-an-honest-bot-nothing",
                  test_a_busy_host_costs_an_honest_bot_nothing);
  g_test_add_data_func("/fair/a-flood-voids-no-loss", "args=flood=0.3",
                       test_a_bot_cannot_void_its_loss);
  g_test_add_data_func("/fair/passing-a-cap-voids-no-loss", "args=allocate=200 memory=100",
                       test_a_bot_cannot_void_its_loss);
  g_test_add_data_func("/fair/talk-of-memory-voids-no-loss", "args=crash=1 memory=100",
                       test_a_bot_cannot_void_its_loss);
  g_test_add_data_func("/fair/starving-itself-voids-no-loss", "'args=spinners=10 work=0.05'",
                       test_a_bot_cannot_void_its_loss);
  g_test_add_func("/fair/stopping-the-match-as-an-engine-starts-is-no-forfeit",
                  test_stopping_the_match_as_an_engine_starts_is_no_forfeit);
  g_test_add_func("/fair/a-hang-up-still-gives-the-report", test_a_hang_up_still_gives_the_report);
  return g_test_run();
}
