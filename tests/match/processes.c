/* Which program a match starts for an engine, and that none of its processes is left afterwards. */
#include "match/results.h"

/* It leaves descendants in another process group, in another session, and without a parent. Each
 * writes its process id to the file `pids`. Then it becomes the engine that its arguments name. */
static const char regrouping_script[] =
    "stray() { \"$@\" sh -c 'echo $$ >>pids; exec sleep 600' </dev/null >/dev/null 2>&1; }\n"
    "stray timeout 600 &\n"
    "stray setsid &\n"
    "stray setsid --fork\n"
    "until [ \"$(wc -l <pids)\" -ge 3 ]; do sleep 0.01; done\n"
    "echo $$ >>pids\n"
    "exec \"$@\"\n";

static Process *start_regrouping_match(const Scratch *scratch, const char *engine) {
  scratch_write(scratch, "regroup", regrouping_script);
  scratch_write(scratch, "pids", "");
  return process_start(scratch, "bouton-match 'sh regroup %s' bouton -each tc=100 -rounds 1",
                       engine);
}

static guint count_survivors(const Scratch *scratch) {
  g_autofree char *text = scratch_read(scratch, "pids");
  g_auto(GStrv) pids = g_strsplit(g_strchomp(text), "\n", -1);
  g_assert_cmpuint(g_strv_length(pids), ==, 4);
  guint count = 0;
  for (GStrv pid = pids; *pid != NULL; pid++)
    count += pid_is_alive((GPid)g_ascii_strtoll(*pid, NULL, 10));
  return count;
}

static void test_normal_end_leaves_no_descendant(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = start_regrouping_match(scratch, "bouton");
  process_wait(match);
  assert_status(match, 0);
  g_assert_cmpuint(count_survivors(scratch), ==, 0);
}

static void test_signal_leaves_no_descendant(gconstpointer signal) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = start_regrouping_match(scratch, "fake-engine hang stay");
  wait_while_running(match, scratch_count(scratch, "pids", "\n") == 4);
  g_assert_cmpuint(count_survivors(scratch), ==, 4);
  /* The whole process group gets it, as from a terminal. */
  g_assert_cmpint(kill(-match->pid, GPOINTER_TO_INT(signal)), ==, 0);
  process_wait(match);
  wait_until(count_survivors(scratch) == 0);
}

static void test_stopped_reaper_does_not_hang_the_match(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "stop-parent", "kill -STOP $PPID\nexec bouton\n");
  g_autoptr(Process) match = start_regrouping_match(scratch, "sh stop-parent");
  process_wait(match);
  assert_status(match, 0);
  g_assert_cmpuint(count_survivors(scratch), ==, 0);
}

static void write_random_player(const Scratch *scratch, const char *name) {
  scratch_write(scratch, name, "#!/bin/sh\nexec '" BUILD_ROOT "/bouton' --skill 0 --seed 1\n");
  run_ok(scratch, "chmod +x '%s'", name);
}

static void test_program_in_dir_comes_first(gconstpointer name) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autofree char *path = g_strconcat("old build/", name, NULL);
  write_random_player(scratch, path);
  g_autoptr(Process) match = process_run_ok(
      scratch, "bouton-match -engine cmd=bouton name=New -engine cmd=%s 'dir=old build' name=Old",
      (const char *)name);
  assert_stdout_has(match, "New against Old: 100 won, 0 lost");

  /* With a seed, the same question gets the same wrong move. */
  g_autofree char *command = text_find_all(match->out, "Ask it again: (.*)");
  g_autofree char *move = text_find_all(match->out, "it played (\\w+),");
  scratch_write(scratch, "ask", command);
  g_autoptr(Process) asked = process_run_ok(scratch, "sh ask");
  g_autofree char *expected = g_strconcat("bestmove ", move, NULL);
  assert_stdout_has(asked, expected);
}

static void test_what_is_missing_is_named(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  write_random_player(scratch, "bot");
  scratch_make_folder(scratch, "old");
  g_autoptr(Process) match = process_run(scratch, "bouton-match -engine cmd=./bot dir=old name=A "
                                                  "-engine cmd=bot dir=old name=B "
                                                  "-engine cmd=bouton dir=lod name=C");
  assert_status(match, 1);
  assert_stderr_has(match, "bouton-match: A could not start: there is no program './bot' in 'old'\n"
                           "bouton-match: B could not start: there is no program 'bot' in 'old'\n"
                           "bouton-match: C could not start in the folder 'lod': No such file...");
}

static void test_falling_back_from_dir_is_noted(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_make_folder(scratch, "old");
  g_autoptr(Process) match =
      process_run_ok(scratch, "bouton-match bouton -engine cmd=bouton dir=old name=Old -rounds 1");
  assert_stderr(match, "bouton-match: old has no program bouton, so Old is .../bouton\n");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/processes/a-normal-end-leaves-no-descendant",
                  test_normal_end_leaves_no_descendant);
  g_test_add_data_func("/processes/ctrl-c-leaves-no-descendant", GINT_TO_POINTER(SIGINT),
                       test_signal_leaves_no_descendant);
  g_test_add_data_func("/processes/sigkill-leaves-no-descendant", GINT_TO_POINTER(SIGKILL),
                       test_signal_leaves_no_descendant);
  g_test_add_func("/processes/a-stopped-reaper-does-not-hang-the-match",
                  test_stopped_reaper_does_not_hang_the_match);
  g_test_add_data_func("/processes/bouton-in-dir-comes-before-ours", "bouton",
                       test_program_in_dir_comes_first);
  g_test_add_data_func("/processes/a-bare-name-is-found-in-dir", "bot",
                       test_program_in_dir_comes_first);
  g_test_add_func("/processes/a-missing-program-or-folder-is-named", test_what_is_missing_is_named);
  g_test_add_func("/processes/a-program-from-outside-dir-is-noted",
                  test_falling_back_from_dir_is_noted);
  return g_test_run();
}
