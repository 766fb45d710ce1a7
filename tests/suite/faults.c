/* An agent's fault costs it one position. A fault of the host, or a failure to start, costs none.
 */
#include "support/daemon.h"

/* A bot that takes 1 from the first heap, except where `cases` says otherwise. */
static Scratch *scratch_with_bot(const char *start, const char *cases) {
  Scratch *scratch = scratch_new();
  g_autofree char *bot = g_strdup_printf(
      "%s\nwhile read -r command _ heaps _; do case $command in\n"
      "ugi) echo ugiok;; isready) echo readyok;; quit) exit;; position) at=$heaps;;\n"
      "go) case $at in %s *) echo bestmove a1;; esac;; esac; done\n",
      start, cases);
  scratch_write(scratch, "bot", bot);
  scratch_write(scratch, "positions", "1\n2/1\n3/2\n4/3\n5/4\n6/5\n7/6\n");
  return scratch;
}

static void test_each_fault_costs_one_position(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot(
      "", "2/1) echo bestmove a9;; 4/3) echo oops >&2; exit 3;; 6/5) ;; 7/6) echo bestmove b1;;");
  g_autoptr(Process) suite =
      process_run_ok(scratch, "bouton-suite --movetime 700 positions -- sh bot");
  assert_stdout_has(suite, "Accuracy:  42.9% (3 of 7; ...");
  assert_stdout_has(suite, "Faults:    illegal 1, crash 1, timeout 1");
  assert_stdout_has(suite, "  2/1 p1: played the illegal move 'a9': ...; winning: a1\n"
                           "  4/3 p1: exited with status 3; winning: a1\n"
                           "  6/5 p1: did not move within 700 ms; winning: a1\n"
                           "  7/6 p1: played b1; winning: a1");
  assert_stderr_has(suite, "bouton-suite: first crash, in position 4: ...\n  oops");
}

static void test_agent_that_cannot_start_has_no_score(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot("echo no model >&2; exit 4", "");
  g_autoptr(Process) suite =
      process_run(scratch, "bouton-suite --concurrency 3 --out results positions -- sh bot");
  assert_status(suite, 1);
  assert_stdout(suite, "");
  assert_stderr_has(suite, "bouton-suite: the agent exited with status 4...\n  no model");
  g_assert_cmpuint(scratch_size(scratch, "results"), ==, 0);
}

static void test_agent_that_starts_only_once_runs_alone(void) {
  g_autoptr(Scratch) scratch =
      scratch_with_bot("mkdir taken || exit 1", "1) sleep 0.2; echo bestmove a1;;");
  run_ok(scratch, "bouton-suite --concurrency 3 --min-accuracy 1 positions -- sh bot");
}

static void test_few_descriptors_lower_the_concurrency(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot("", "");
  g_autoptr(Process) suite = process_run_with(scratch, &(ProcessOptions){.max_open_files = 24},
                                              "bouton-suite --concurrency 7 positions -- sh bot");
  assert_status(suite, 0);
  assert_stdout_has(suite, "Accuracy:  100.0% (7 of 7; ...");
}

static void test_too_few_descriptors_stop_the_run(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot("", "");
  g_autoptr(Process) suite = process_run_with(scratch, &(ProcessOptions){.max_open_files = 10},
                                              "bouton-suite --out results positions -- sh bot");
  assert_status(suite, 1);
  assert_stdout(suite, "");
  assert_stderr_has(suite, "bouton-suite: ...too few open files...");
  g_assert_cmpuint(scratch_size(scratch, "results"), ==, 0);
}

/* The bot suspends bouton-suite, which is its reaper's parent, and answers meanwhile. */
static void test_unwatched_move_is_asked_again(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot(
      "", "3/2) echo >>asked; if mkdir once 2>&-; then read -r _ _ _ suite _ </proc/$PPID/stat;"
          " kill -STOP $suite; echo bestmove b1; sleep 1; kill -CONT $suite;"
          " else echo bestmove a1; fi;;");
  run_ok(scratch, "bouton-suite --movetime 600 --min-accuracy 1 positions -- sh bot");
  g_assert_cmpuint(scratch_size(scratch, "asked"), ==, 2);
}

/* No bot answers until all three have been asked. */
static void test_agents_run_at_once(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot(
      "",
      "?*) echo >>asked; until [ $(wc -l <asked) -ge 3 ]; do sleep 0.01; done; echo bestmove a1;;");
  run_ok(scratch, "bouton-suite --concurrency 3 --min-accuracy 1 positions -- sh bot");
}

static void test_listening_engine_is_an_agent(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot("", "");
  G_GNUC_UNUSED g_autoptr(Process) daemon = daemon_start(scratch, "unix:socket", "--max-clients 2");
  run_ok(scratch,
         "bouton-suite --concurrency 4 --misere --min-accuracy 1 positions -- unix:socket");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/suite/each-fault-costs-one-position", test_each_fault_costs_one_position);
  g_test_add_func("/suite/agent-that-cannot-start-has-no-score",
                  test_agent_that_cannot_start_has_no_score);
  g_test_add_func("/suite/agent-that-starts-only-once-runs-alone",
                  test_agent_that_starts_only_once_runs_alone);
  g_test_add_func("/suite/few-descriptors-lower-the-concurrency",
                  test_few_descriptors_lower_the_concurrency);
  g_test_add_func("/suite/too-few-descriptors-stop-the-run", test_too_few_descriptors_stop_the_run);
  g_test_add_func("/suite/unwatched-move-is-asked-again", test_unwatched_move_is_asked_again);
  g_test_add_func("/suite/agents-run-at-once", test_agents_run_at_once);
  g_test_add_func("/suite/listening-engine-is-an-agent", test_listening_engine_is_an_agent);
  return g_test_run();
}
