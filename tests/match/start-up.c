/* What bouton-match does as it starts an engine: its CPU, its first lines and its standard error.
 */
#include <sched.h>

#include "match/results.h"

/* Returns how many CPUs we may use, and stores the first two. */
static int get_allowed_cpus(int cpus[2]) {
  cpu_set_t allowed;
  g_assert_cmpint(sched_getaffinity(0, sizeof allowed, &allowed), ==, 0);
  for (int cpu = 0, found = 0; cpu < CPU_SETSIZE && found < 2; cpu++)
    if (CPU_ISSET(cpu, &allowed))
      cpus[found++] = cpu;
  return CPU_COUNT(&allowed);
}

static void test_each_game_has_its_own_cpu(void) {
  int cpus[2] = {0};
  if (get_allowed_cpus(cpus) < 2) {
    g_test_skip("this needs two CPUs");
    return;
  }
  g_autoptr(Scratch) scratch = scratch_new();
  /* For each position, it records its name, its CPUs and the opening, which tells the round. */
  scratch_write(scratch, "bot",
                "cpus=$(awk '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)\n"
                "echo $cpus >> started\n"
                "while read -r line; do\n"
                "  case $line in position*) echo \"$cpus ${line%% moves*}\" >> seen;; esac\n"
                "  echo \"$line\"\n"
                "done | fake-engine\n");
  run_ok(scratch,
         "bouton-match 'sh bot' 'sh bot' -games 1 -rounds 12 -concurrency 2 -use-affinity %d,%d "
         "-each tc=60",
         cpus[1], cpus[0]);
  /* Engines are reused, so there are two for each CPU and no more. */
  g_autofree char *started = scratch_read(scratch, "started");
  g_autofree char *expected =
      g_strdup_printf("%d\n%d\n%d\n%d\n", cpus[1], cpus[1], cpus[0], cpus[0]);
  g_autofree char *started_sorted = text_sort_lines(started, FALSE);
  g_autofree char *expected_sorted = text_sort_lines(expected, FALSE);
  g_assert_cmpstr(started_sorted, ==, expected_sorted);
  /* Both engines of a game were on one CPU, so each opening was seen with only one. */
  g_autofree char *seen = scratch_read(scratch, "seen");
  g_autofree char *distinct = text_sort_lines(seen, TRUE);
  g_assert_cmpuint(text_count(distinct, "position"), ==, 12);
}

static void test_affinity_without_list(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "bot", "nproc >> counts; exec fake-engine\n");
  run_ok(scratch, "env -u OMP_NUM_THREADS bouton-match 'sh bot' 'sh bot' -rounds 1 -use-affinity");
  assert_file(scratch, "counts", "1\n1\n");
}

static void test_unavailable_cpu_is_refused(void) {
  int cpus[2] = {0};
  get_allowed_cpus(cpus);
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run(scratch, "taskset -c %d bouton-match bouton bouton -use-affinity %d,%d", cpus[0],
                  cpus[0], cpus[0] + 1);
  assert_status(match, 1);
  assert_stdout(match, "");
  assert_stderr(match, "bouton-match: -use-affinity lists CPU ..., which is not available ...\n");
}

static void test_debug_prints_every_line(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  const char *command =
      "bouton-match -engine cmd=bouton name=A debug -engine cmd=bouton name=B -rounds 1 -debug";
  g_autoptr(Process) match = process_run_ok(scratch, "%s", command);
  g_assert_cmpuint(text_count(match->out, "^\\d+ >A\\(0\\): ugi$"), ==, 1);
  g_assert_cmpuint(text_count(match->out, "^\\d+ <B\\(1\\): ugiok$"), ==, 1);
  g_autofree char *debugged = text_find_all(match->out, ">(.)\\(\\d\\): debug on$");
  assert_matches(debugged, "A\n");

  g_autoptr(Process) csv = process_run_ok(scratch, "%s -csv", command);
  assert_standings(csv, "games\n2\n2\n");
  assert_stderr_has(csv, "... >A(0): ugi");
}

static void test_init_lines_come_first(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "bot",
                "read -r a; read -r b; [ \"$a/$b\" = 'open sesame/now' ] && exec bouton --skill 0 "
                "--seed 1\n");
  g_autoptr(Process) match =
      process_run_ok(scratch, "bouton-match -engine 'cmd=sh bot' 'initstr=open sesame\\nnow' "
                              "restart=on -engine cmd=bouton -rounds 5");
  g_autofree char *again = text_find_all(match->out, "Ask it again: (.*)");
  scratch_write(scratch, "again", again);
  g_autoptr(Process) asked = process_run_ok(scratch, "sh again");
  assert_stdout_has(asked, "bestmove ...");
}

static void test_stderr_file_gets_every_byte(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "errors", "earlier\n");
  scratch_write(scratch, "bot", "printf '%09000d\\r\\n' 0 >&2; fake-engine; printf bye >&2\n");
  run_ok(scratch, "bouton-match -engine 'cmd=sh bot' stderr=errors -engine cmd=bouton -rounds 1");
  g_autofree char *text = scratch_read(scratch, "errors");
  g_autofree char *expected = g_strdup_printf("earlier\n%09000d\r\nbye", 0);
  g_assert_cmpstr(text, ==, expected);
}

static void test_stderr_file_does_not_hide_last_words(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run_ok(scratch, "bouton-match -engine 'cmd=fake-engine crash' name=A -engine "
                              "cmd=bouton -each stderr=errors -rounds 1 -feedback notes");
  assert_file(scratch, "errors", "last words\nlast words\n");
  assert_stdout_has(match, "The end of its standard error:\n    last words");
  assert_file_has(scratch, "notes/A.txt", "...last words");
}

static void test_stalled_stderr_file_costs_no_game(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  /* The pipe is not read until the first game is stored, which a blocked match would never do. */
  scratch_write(scratch, "run",
                "mkfifo pipe\n"
                "(until [ -s g.pgn ]; do sleep 0.02; done; cat > copy) < pipe &\n"
                "bouton-match -engine 'cmd=fake-engine noisy' stderr=pipe -engine cmd=bouton \\\n"
                "  -each tc=60 -rounds 1 -pgnout g.pgn -csv && wait\n");
  g_autoptr(Process) match = process_run_ok(scratch, "sh run");
  assert_standings(match, "games,forfeits\n2,0\n2,0\n");
  g_assert_cmpuint(scratch_size(scratch, "copy"), >, 200000);
}

static void test_unusable_stderr_file_is_reported(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  const char *match = "bouton-match 'fake-engine crash' bouton -rounds 1";
  g_autoptr(Process) absent = process_run(scratch, "%s -each stderr=no/file", match);
  assert_status(absent, 1);
  assert_stderr(absent, "bouton-match: cannot open no/file: ...\n");

  g_autoptr(Process) pgn = process_run(scratch, "%s -each stderr=./g.pgn -pgnout g.pgn", match);
  assert_status(pgn, 1);
  assert_stderr(pgn, "bouton-match: -pgnout and stderr= are the same file, ./g.pgn; ...\n");

  g_autoptr(Process) full = process_run(scratch, "%s -each stderr=/dev/full", match);
  assert_status(full, 1);
  assert_stderr(full, "bouton-match: cannot write all of /dev/full: ...\n");
}

static void test_button_needs_no_value(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "bot", "echo 'option name Clear Hash type button'; exec fake-engine\n");
  run_ok(scratch, "bouton-match -engine 'cmd=sh bot' name=A 'option.Clear Hash' -engine cmd=bouton "
                  "-rounds 1 -log log");
  assert_file_has(scratch, "log", "A > setoption name Clear Hash");

  g_autoptr(Process) spin = process_run(
      scratch, "bouton-match -engine cmd=bouton name=A 'option.Skill Level' -engine cmd=bouton");
  assert_status(spin, 1);
  assert_stderr_has(
      spin, "bouton-match: A needs a value for the option 'Skill Level', which is not a button");
}

static void test_uci_engine_gets_a_hint(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "ignores",
                "while read -r line; do [ \"$line\" = uci ] && echo uciok; done\n");
  scratch_write(scratch, "exits", "read -r line; [ \"$line\" = uci ] || exit 3; echo uciok\n");
  g_autoptr(Process) match =
      process_run(scratch, "bouton-match 'sh ignores' 'sh exits' false -startup-ms 700");
  assert_status(match, 1);
  assert_stderr_has(
      match, "bouton-match: ...ignores did not answer ugi (it answers to uci, so try proto=uci)\n"
             "bouton-match: ...exits exited with status 3 (it answers to uci, so try proto=uci)\n"
             "bouton-match: false exited with status 1");

  g_autoptr(Process) check = process_run(scratch, "bouton-check -- sh exits");
  assert_stdout_has(check, "...(it answers to uci, so try --proto uci)...");
  g_autoptr(Process) play = process_run_with(scratch, &(ProcessOptions){.merge_stderr = TRUE},
                                             "bouton-play --second --engine 'sh exits'");
  assert_stdout_has(play, "...(it answers to uci, so try --uci)...");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/start-up/reused-engines-run-on-the-cpu-of-their-game",
                  test_each_game_has_its_own_cpu);
  g_test_add_func("/start-up/affinity-needs-no-list", test_affinity_without_list);
  g_test_add_func("/start-up/an-unavailable-cpu-is-refused", test_unavailable_cpu_is_refused);
  g_test_add_func("/start-up/debug-prints-the-engines-lines", test_debug_prints_every_line);
  g_test_add_func("/start-up/init-lines-come-first-even-when-asking-again",
                  test_init_lines_come_first);
  g_test_add_func("/start-up/the-stderr-file-gets-every-byte", test_stderr_file_gets_every_byte);
  g_test_add_func("/start-up/forfeits-and-feedback-still-quote-stderr",
                  test_stderr_file_does_not_hide_last_words);
  g_test_add_func("/start-up/a-stalled-stderr-file-holds-up-no-game",
                  test_stalled_stderr_file_costs_no_game);
  g_test_add_func("/start-up/an-unusable-stderr-file-is-reported",
                  test_unusable_stderr_file_is_reported);
  g_test_add_func("/start-up/only-a-button-needs-no-value", test_button_needs_no_value);
  g_test_add_func("/start-up/an-engine-that-answers-only-to-uci-gets-a-hint",
                  test_uci_engine_gets_a_hint);
  return g_test_run();
}
