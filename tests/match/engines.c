/* How bouton-match starts its engines, sets their options and ends them. */
#include "match/results.h"

static void test_options_follow_the_protocol(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  /* Bouton with three more options, which it must not hear of, as it would refuse them. */
  scratch_write(scratch, "bot",
                "echo 'option name Clear Hash type button'\n"
                "echo 'option name Idle type button'\n"
                "echo 'option name Book type string default x'\n"
                "grep --line-buffered -v ^setoption | bouton\n");
  run_ok(scratch, "bouton-match -engine 'cmd=sh bot' name=A tc=9 'option.clear hash=true' "
                  "option.Idle=false option.Book= -engine cmd=bouton nodes=5 -rounds 1 -log log");
  g_autofree char *log = scratch_read(scratch, "log");
  g_autofree char *sent = text_find_all(log, "^A > (setoption.*)");
  assert_matches(sent, "setoption name Clear Hash\n"
                       "setoption name Book value <empty>\n");
}

static void test_overruled_rules_are_reported(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) overruled = process_run_ok(
      scratch, "bouton-match 'bouton --misere --skill 0' bouton -each option.Seed=1");
  assert_stderr(overruled, "bouton-match: bouton --misere --skill 0 has its own default for "
                           "Misere, which the match overrules; ...\n");
  /* The command that repeats a mistake must overrule them too. */
  g_assert_cmpuint(text_count(overruled->out, "again: .*'setoption name Misere value false'"), ==,
                   1);

  g_autoptr(Process) agreed =
      process_run_ok(scratch, "bouton-match 'bouton --misere' bouton -misere -rounds 1");
  assert_stderr(agreed, "");
}

static void test_all_broken_engines_are_listed(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "entrants",
                "bouton\n"
                "./absent\n"
                "fake-engine mute\n"
                "\n"
                "# why not\n"
                "false\n"
                "fake-engine\n"
                "cmd=bouton name=B \"option.Skill Level=21\"\n");
  g_autoptr(Process) match =
      process_run(scratch, "bouton-match -engines entrants -misere -startup-ms 1000 -skip-broken");
  assert_status(match, 1);
  assert_stdout(match, "");
  assert_stderr(
      match,
      "bouton-match: absent could not start: there is no program './absent'\n"
      "bouton-match: fake-engine mute did not answer ugi within 1000 ms (is its output flushed?)\n"
      "bouton-match: false exited with status 1\n"
      "bouton-match: fake-engine does not list the option 'Misere'\n"
      "bouton-match: B takes 0 to 20 for the option 'Skill Level', not '21'\n"
      "bouton-match: too few engines can play; bouton-check may say more\n");
}

static void test_broken_engine_is_skipped_on_request(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  const char *match = "bouton-match bouton false fake-engine -rounds 3 -csv";
  g_autoptr(Process) refused = process_run(scratch, "%s", match);
  assert_status(refused, 1);
  assert_stderr(refused,
                "...\n"
                "bouton-match: 1 of 3 engines cannot play; -skip-broken goes on without them\n");

  g_autoptr(Process) played = process_run_ok(scratch, "%s -skip-broken", match);
  assert_standings(played, "name,games\nbouton,6\nfake-engine,6\nfalse,0\n");
}

static guint count_fake_engines_under(GPid ancestor) {
  g_autoptr(GArray) pids = pid_descendants(ancestor);
  guint count = 0;
  for (guint i = 0; i < pids->len; i++) {
    g_autofree char *path = g_strdup_printf("/proc/%d/comm", g_array_index(pids, GPid, i));
    g_autofree char *name = NULL;
    count += g_file_get_contents(path, &name, NULL, NULL) && g_str_equal(name, "fake-engine\n");
  }
  return count;
}

static void test_no_process_is_left_behind(gconstpointer signal) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = process_start(
      scratch, "bouton-match 'fake-engine parent hang stay' bouton -each tc=100 -concurrency 2");
  /* Each of the two games has an engine that hangs, and that engine has a child. */
  wait_while_running(match, count_fake_engines_under(match->pid) == 4);
  g_autoptr(GArray) started = pid_descendants(match->pid);

  process_signal(match, GPOINTER_TO_INT(signal));
  process_wait(match);
  for (guint i = 0; i < started->len; i++)
    wait_until(!pid_is_alive(g_array_index(started, GPid, i)));
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/engines/options-are-sent-as-the-protocol-has-them",
                  test_options_follow_the_protocol);
  g_test_add_func("/engines/overruling-an-engines-own-rules-is-reported",
                  test_overruled_rules_are_reported);
  g_test_add_func("/engines/all-that-are-broken-are-listed-before-any-game",
                  test_all_broken_engines_are_listed);
  g_test_add_func("/engines/a-broken-engine-is-skipped-only-on-request",
                  test_broken_engine_is_skipped_on_request);
  g_test_add_data_func("/engines/sigterm-leaves-no-process-behind", GINT_TO_POINTER(SIGTERM),
                       test_no_process_is_left_behind);
  g_test_add_data_func("/engines/sigkill-leaves-no-process-behind", GINT_TO_POINTER(SIGKILL),
                       test_no_process_is_left_behind);
  return g_test_run();
}
