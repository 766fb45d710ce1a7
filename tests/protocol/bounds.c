/* A search stays within a small stack, and does no great amount of work that it does not count.
 * How closely it keeps to a clock is measured by tests/bench/deadlines.py. */
#include "support/process.h"

/* The size that musl gives to a thread. With glibc, this limit applies to every thread too. */
#define STACK_KIB 128

static void check_in_small_stack(const char *flags, const char *script, const char *line) {
  const ProcessOptions options = {.input = script};
  g_autoptr(Process) engine =
      process_run_with(NULL, &options, "sh -c 'ulimit -s %d && exec bouton %s'", STACK_KIB, flags);
  assert_status(engine, 0);
  assert_stderr(engine, "");
  assert_stdout_has(engine, line);
}

static void test_long_line_of_play(void) {
  check_in_small_stack("--misere --rules subtract:100000",
                       "position fen 1000000000\ngo nodes 1000000\n", "bestmove a100000");
}

static void test_deep_proof(void) {
  check_in_small_stack("--misere --rules subtract:2/7/1000",
                       "position fen 100000\ngo nodes 6000000\n", "bestmove a...");
}

static void test_tall_tower(void) {
  check_in_small_stack("quotient --rules 0.4107", NULL, "order 506");
}

static void test_values_on_threads(void) {
  check_in_small_stack("--rules grundy --threads 2", "position fen 30000\ngo\n", "bestmove a0a...");
}

static void test_moore_list(void) {
  g_autoptr(GString) script = g_string_new("position fen 18446744073709551615");
  for (int i = 1; i < 16; i++)
    g_string_append(script, "/18446744073709551615");
  g_string_append(script, "\nquery winning\n");
  check_in_small_stack("--rules moore:16", script->str, "response a18446744073709551615...");
}

/* Each move of these lines leaves a heap of a new size, which is compared with all earlier ones. If
 * that went uncounted, each search would take tens of milliseconds. */
static void test_long_lines_are_counted(void) {
  g_autoptr(GString) script = g_string_new("position fen 1000000000\n");
  for (int i = 0; i < 200; i++)
    g_string_append(script, "go nodes 20000\n");
  const ProcessOptions options = {.input = script->str, .max_cpu_seconds = 4};
  g_autoptr(Process) engine =
      process_run_with(NULL, &options, "bouton --misere --rules subtract:100000");
  assert_status(engine, 0);
  g_assert_cmpuint(text_count(engine->out, "error"), ==, 0);
  g_assert_cmpuint(text_count(engine->out, "bestmove a100000"), ==, 200);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/bounds/a-long-line-of-play-fits-a-small-stack", test_long_line_of_play);
  g_test_add_func("/bounds/a-deep-proof-fits-a-small-stack", test_deep_proof);
  g_test_add_func("/bounds/a-tall-tower-fits-a-small-stack", test_tall_tower);
  g_test_add_func("/bounds/values-on-threads-fit-a-small-stack", test_values_on_threads);
  g_test_add_func("/bounds/a-move-on-sixteen-heaps-fits-a-small-stack", test_moore_list);
  g_test_add_func("/bounds/the-work-of-a-long-line-is-counted", test_long_lines_are_counted);
  return g_test_run();
}
