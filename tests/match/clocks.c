/* The clocks that bouton-match keeps. `fake-engine slow` takes 0.3 s over each move. */
#include "match/results.h"

/* Each side has four moves to make, and the clock must not last for them. */
static void assert_slow_engine_loses_on_time(const Scratch *scratch, const char *clock) {
  scratch_write(scratch, "book", "1/1/1/1/1/1/1/1\n");
  g_autoptr(Process) match =
      process_run_ok(scratch,
                     "bouton-match -engine cmd=fake-engine args=slow name=Slow %s -engine "
                     "cmd=bouton -rounds 1 -concurrency 2 -openings file=book -log log -csv",
                     clock);
  assert_stdout(match, "rank,name,games,wins,losses,score,accuracy,"
                       "forfeits,illegal_move,time_forfeit,abandoned,stalled_connection,...\n"
                       "1,bouton,...\n"
                       "2,Slow,2,0,2,0,1,2,0,2,0,0,...\n");
}

static void test_clock_runs_down(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  assert_slow_engine_loses_on_time(scratch, "tc=0.75");
  assert_file_has(scratch, "log", "Slow > go p1time ... p2time ... p1inc ... p2inc ...");
}

static void test_margin_is_granted_once(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  assert_slow_engine_loses_on_time(scratch, "tc=0.1 timemargin=600");
}

static void test_opponent_without_a_clock(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, "bouton-match -engine cmd=bouton name=A tc=9 -engine cmd=bouton nodes=5 "
                  "-rounds 1 -log log");
  g_autofree char *log = scratch_read(scratch, "log");
  g_autofree char *searches = text_find_all(log, "^A > (go.*)");
  assert_matches(searches, "go p1time 9000 p2time 1 p1inc 0 p2inc 0\n...\n");
}

static void test_suspension_costs_no_game(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "book", "1/1\n");
  g_autoptr(Process) match =
      process_start(scratch, "bouton-match 'fake-engine slow' bouton -each tc=1.5 -rounds 1 "
                             "-openings file=book -log log -csv");
  wait_while_running(match, scratch_count(scratch, "log", "> go") > 0);
  process_signal(match, SIGSTOP);
  g_usleep(2 * G_TIME_SPAN_SECOND); /* longer than the whole clock */
  process_signal(match, SIGCONT);
  process_wait(match);
  assert_status(match, 0);
  assert_standings(match, "games,forfeits\n2,0\n2,0\n");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/clocks/a-clock-runs-down-over-the-moves", test_clock_runs_down);
  g_test_add_func("/clocks/the-margin-is-not-granted-anew-for-each-move",
                  test_margin_is_granted_once);
  g_test_add_func("/clocks/go-gives-both-clocks-though-the-opponent-has-none",
                  test_opponent_without_a_clock);
  g_test_add_func("/clocks/time-spent-suspended-costs-no-game", test_suspension_costs_no_game);
  return g_test_run();
}
