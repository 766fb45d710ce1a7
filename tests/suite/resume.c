/* The results file: what is stored survives, is not asked again, and is never mixed or overwritten.
 */
#include "support/process.h"

#define SUITE "bouton-suite --out results positions"

/* The bot notes each position that it is asked, and gives no answer in 4/3 while `stall` exists. */
static Scratch *scratch_with_suite(void) {
  Scratch *scratch = scratch_new();
  scratch_write(
      scratch, "bot",
      "while read -r command _ heaps _; do case $command in\n"
      "ugi) echo ugiok;; isready) echo readyok;; position) at=$heaps;;\n"
      "go) echo $at >>asked; [ $at = 4/3 -a -e stall ] || echo bestmove a1;; esac; done\n");
  scratch_write(scratch, "positions", "2/1\n2/2\n5/1\n4/3\n2/1\n");
  return scratch;
}

static void test_only_what_is_missing_is_asked(gconstpointer signal) {
  g_autoptr(Scratch) scratch = scratch_with_suite();
  g_autoptr(Process) whole = process_run_ok(scratch, "bouton-suite --json positions -- sh bot");
  scratch_write(scratch, "stall", "");
  g_autoptr(Process) first = process_start(scratch, SUITE " -- sh bot");
  wait_while_running(first, scratch_count(scratch, "results", "\\}\\n") == 2 &&
                                scratch_count(scratch, "asked", "4/3") == 2);
  g_autoptr(Process) rival = process_run(scratch, SUITE " --resume -- sh bot");
  assert_stderr(rival, "bouton-suite: another run is writing to results\n");
  process_signal(first, GPOINTER_TO_INT(signal));
  process_wait(first);
  g_assert_cmpint(first->status, !=, 0);
  assert_stdout(first, "");

  run_ok(scratch, "rm stall asked");
  g_autoptr(Process) resumed = process_run_ok(scratch, SUITE " --resume --json -- sh bot");
  assert_file(scratch, "asked", "4/3\n2/1\n");
  g_assert_cmpstr(resumed->out, ==, whole->out);
}

static void test_torn_last_line_is_asked_again(void) {
  g_autoptr(Scratch) scratch = scratch_with_suite();
  g_autoptr(Process) whole = process_run_ok(scratch, SUITE " -- sh bot");
  g_autofree char *results = scratch_read(scratch, "results");
  gsize end = strlen(results), last = (gsize)(g_strrstr(results, "{") - results);
  const struct {
    gsize length, n_asked;
  } cuts[] = {{3, 4},       {last, 1},    {last + 1, 1}, {last + 50, 1},
              {end - 2, 1}, {end - 1, 0}, {end, 0}};
  for (gsize i = 0; i < G_N_ELEMENTS(cuts); i++) {
    scratch_write_bytes(scratch, "results", results, cuts[i].length);
    scratch_write(scratch, "asked", "");
    g_autoptr(Process) resumed = process_run_ok(scratch, SUITE " --resume -- sh bot");
    g_assert_cmpstr(resumed->out, ==, whole->out);
    g_assert_cmpuint(scratch_count(scratch, "asked", "/"), ==, cuts[i].n_asked);
    g_assert_cmpuint(scratch_count(scratch, "results", "^\\{[^{\\n]*\\}\\n"), ==, 4);
  }
}

static void assert_refused(const Scratch *scratch, const char *flags, const char *message) {
  g_autofree char *before = scratch_read(scratch, "results");
  g_autoptr(Process) suite = process_run(scratch, SUITE " %s -- bouton", flags);
  assert_status(suite, 1);
  assert_stderr_has(suite, message);
  g_autofree char *after = scratch_read(scratch, "results");
  g_assert_cmpstr(after, ==, before);
}

static void test_other_files_are_refused_and_kept(void) {
  g_autoptr(Scratch) scratch = scratch_with_suite();
  run_ok(scratch, SUITE " -- bouton");
  assert_refused(scratch, "", "bouton-suite: results already exists; add --resume ...");
  assert_refused(scratch, "--resume --misere",
                 "...line 1 of results is from other rules: ...without --misere...");
  assert_refused(scratch, "--resume --max-take 2", "...is from other rules: ...");
  assert_refused(scratch, "--resume --rules kayles", "...is from other rules: ...--rules nim...");
  scratch_write(scratch, "positions", "2/1\n2/2\n5/1\n4/3\n3/1\n");
  assert_refused(scratch, "--resume", "...is from another suite: ...");
  scratch_write(scratch, "results", "{\"version\":2}\n");
  assert_refused(scratch, "--resume", "...was written by a later version of bouton-suite");
  scratch_write(scratch, "results", "my notes");
  assert_refused(scratch, "--resume", "...line 1 of results is not a result of bouton-suite");
}

/* A line from a release that did not look at the agent's files. Users keep such lines. */
static void test_version_1_is_read(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "positions", "3,4,5\n");
  scratch_write(scratch, "results",
                "{\"version\":1,\"number\":1,\"position\":\"3/4/5 p1\",\"move\":\"c1\","
                "\"result\":\"wrong\",\"detail\":null,\"winning\":[\"a2\"],\"winning_count\":1,"
                "\"legal_count\":12,\"ms\":7,\"rules\":\"nim\",\"misere\":false,\"max_take\":0,"
                "\"suite\":\"0ccb9dd287f3084b\",\"agent\":\"a7756552e0347005\"}\n");
  g_autoptr(Process) suite = process_run_ok(scratch, SUITE " --resume -- bouton");
  assert_stdout_has(suite, "  3/4/5 p1: played c1; winning: a2");
  assert_stderr(suite, "");
  assert_refused(scratch, "--resume --movetime 5", "...line 1 of results is from another agent...");
}

/* The agent's files are older than the run, which is killed with no result after they are opened.
 */
static void test_late_writes_do_not_stop_a_resume_after_sigkill(void) {
  g_autoptr(Scratch) scratch = scratch_with_suite();
  scratch_write(scratch, "bot",
                "while read -r command _ heaps _; do case $command in\n"
                "ugi) echo ugiok;; isready) echo readyok;; position) at=$heaps;;\n"
                "go) if [ $at = 4/3 -a -e stall ]; then until [ -e go-on ]; do sleep 0.01; done\n"
                "echo late >>cache; exec 3>>buffered; else echo bestmove a1; fi;; esac; done\n");
  run_ok(scratch, "sh -c 'echo early | tee cache >buffered; touch stall'");
  g_autoptr(Process) first = process_start(scratch, SUITE " -- sh bot");
  wait_while_running(first, scratch_count(scratch, "results", "\\}\\n") == 2);
  scratch_write(scratch, "go-on", "");
  wait_while_running(first, scratch_count(scratch, "results", " {50}") == 2);
  process_signal(first, SIGKILL);
  process_wait(first);
  run_ok(scratch, "sh -c 'echo flushed >>buffered; rm stall'");
  g_autoptr(Process) resumed = process_run_ok(scratch, SUITE " --resume -- sh bot");
  assert_stdout_has(resumed, "Accuracy:  75.0% (3 of 4; ...");
}

static void test_full_disk_is_an_error(void) {
  g_autoptr(Scratch) scratch = scratch_with_suite();
  g_autoptr(Process) suite =
      process_run(scratch, "bouton-suite --out /dev/full positions -- bouton");
  assert_status(suite, 1);
  assert_stdout(suite, "");
  assert_stderr_has(suite, "bouton-suite: cannot write /dev/full: ...");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_data_func("/resume/only-what-is-missing-is-asked-after-sigkill",
                       GINT_TO_POINTER(SIGKILL), test_only_what_is_missing_is_asked);
  g_test_add_data_func("/resume/only-what-is-missing-is-asked-after-sigterm",
                       GINT_TO_POINTER(SIGTERM), test_only_what_is_missing_is_asked);
  g_test_add_func("/resume/torn-last-line-is-asked-again", test_torn_last_line_is_asked_again);
  g_test_add_func("/resume/other-files-are-refused-and-kept",
                  test_other_files_are_refused_and_kept);
  g_test_add_func("/resume/version-1-is-read", test_version_1_is_read);
  g_test_add_func("/resume/late-writes-do-not-stop-a-resume-after-sigkill",
                  test_late_writes_do_not_stop_a_resume_after_sigkill);
  g_test_add_func("/resume/full-disk-is-an-error", test_full_disk_is_an_error);
  return g_test_run();
}
