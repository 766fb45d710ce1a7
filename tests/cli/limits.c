/* Each limit of the engine, from just below it and from far above. */
#include <stdint.h>
#include <sys/resource.h>

#include "game/move.h"
#include "support/input.h"

#define MAX_LINE_BYTES (32 << 20)
#define MAX_HEAPS 1000000
#define LARGEST_HEAP "18446744073709551615"

static Process *start_in_little_memory(const char *command) {
  const ProcessOptions options = {.interactive = TRUE, .max_memory_bytes = MEMORY_LIMIT};
  return process_start_with(NULL, &options, "%s", command);
}

static void assert_ends_with_output(Process *process, const char *pattern) {
  process_wait(process);
  assert_status(process, 0);
  assert_stderr(process, "");
  assert_stdout(process, pattern);
}

static void check_line_of_length(guint length, const char *expected) {
  g_autoptr(Process) engine = start_in_little_memory("bouton");
  process_send(engine, "position fen 7");
  send_repeated(engine, " ", length - strlen("position fen 7"));
  process_send(engine, "\nquery fen\nisready\n");
  assert_ends_with_output(engine, expected);
}

static void test_longest_line(void) {
  if (skip_if_sanitized())
    return;
  const char *refused =
      "info string error: a line longer than 32 MiB was thrown away\nresponse none\nreadyok\n";
  check_line_of_length(MAX_LINE_BYTES, "response 7 p1\nreadyok\n");
  check_line_of_length(MAX_LINE_BYTES + 1, refused);
  check_line_of_length(500000000, refused);
}

static void test_huge_line_in_file(void) {
  if (skip_if_sanitized())
    return;
  g_autoptr(Process) solver = start_in_little_memory("bouton solve --file -");
  send_repeated(solver, "1", 500000000);
  process_send(solver, "\n7\n");
  process_wait(solver);
  assert_status(solver, 1);
  assert_stderr(solver, "bouton solve: standard input, line 1: the line is longer than 32 MiB\n");
  assert_stdout(solver, "position\toutcome\t...\n-\terror\t...\n7 p1\twin\t...\n");
}

/* Each of these rules takes 400 kB, and all of them more than the limit. */
static void test_many_rules(void) {
  if (skip_if_sanitized())
    return;
  g_autoptr(Process) engine = start_in_little_memory("bouton --hash 4");
  for (guint first = 1; first <= 1500; first++) {
    g_autofree char *line = g_strdup_printf("setoption name Rules value subtract:%u-%u%s\n", first,
                                            first + 99999, first % 4 == 0 ? "+nim" : "");
    process_send(engine, line);
  }
  process_send(engine, "query rules\n");
  assert_ends_with_output(engine, "response subtract:1500-101499+nim\n");
}

static void check_searchmoves(const char *heaps, guint count, guint expected_errors) {
  g_autofree char *moves = numbered("a", " ", count);
  g_autofree char *go = g_strdup_printf("position fen %s\ngo searchmoves %s\n", heaps, moves);
  g_autoptr(Process) engine = start_in_little_memory("bouton");
  process_send(engine, go);
  assert_ends_with_output(engine, "...\nbestmove ...\n");
  g_assert_cmpuint(text_count(engine->out, "error"), ==, expected_errors);
}

static void test_searchmoves(void) {
  if (skip_if_sanitized())
    return;
  check_searchmoves("9999/9999", 1000, 0);
  check_searchmoves("9999/9999", 9999, 1);
  check_searchmoves("100000", 100000, 0);
  check_searchmoves("100001", 100000, 1);
  check_searchmoves("99999", 100000, 1);
}

static void check_multipv(guint asked, guint expected_lines) {
  g_autofree char *option = g_strdup_printf("setoption name MultiPV value %u\n", asked);
  g_autoptr(Process) engine = start_in_little_memory("bouton");
  process_send(engine, option);
  process_send(engine, "position fen 99999/99999\ngo\n");
  assert_ends_with_output(engine, "...\nbestmove ...\n");
  g_assert_cmpuint(text_count(engine->out, " pv "), ==, expected_lines);
}

static void test_multipv(void) {
  if (skip_if_sanitized())
    return;
  check_multipv(1000, 1000);
  check_multipv(1000000000, 1);
}

static void test_list_of_moves(void) {
  g_autofree char *moves = numbered("a", " ", 1000);
  g_autofree char *expected = g_strdup_printf("response %s\nresponse %s more\n", moves, moves);
  g_autoptr(Process) engine =
      run_on_input("bouton", "position fen 1000\nquery moves\nposition fen 1001\nquery moves\n");
  g_assert_cmpstr(engine->out, ==, expected);
}

static void test_most_heaps(void) {
  g_autofree char *heaps = repeat(LARGEST_HEAP, "/", MAX_HEAPS);
  g_autoptr(Process) fits = run_on_input("bouton --batch", "position fen %s\ngo\n", heaps);
  assert_stdout(fits, "info depth 1 score cp -20000 nodes 1 pv a1\nbestmove a1\n");
  g_autoptr(Process) over = run_on_input("bouton --batch", "position fen %s/1\ngo\n", heaps);
  assert_stdout(over, "info string error: a position has at most 1000000 heaps\n...\n");
}

static void test_most_heaps_in_other_games(void) {
  g_autofree char *heaps = numbered("", "/", MAX_HEAPS);
  const char *const commands[] = {"bouton --batch --misere --rules kayles",
                                  "bouton --batch --misere --rules moore:16"};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(Process) engine =
        run_on_input(commands[i], "position fen %s\nquery outcome\ngo\n", heaps);
    g_assert_cmpuint(text_count(engine->out, "^response (win|loss)$"), ==, 1);
    g_assert_cmpuint(text_count(engine->out, " score cp -?20000 "), ==, 1);
  }
}

static void test_long_game(void) {
  g_autofree char *moves = repeat("a1", " ", 1000000);
  g_autoptr(Process) engine =
      run_on_input("bouton", "position fen 1000002 moves %s\nquery fen", moves);
  assert_stdout(engine, "response 2 p1\n");
}

/* Checking each move against every heap would take minutes. */
static void test_long_greedy_game(void) {
  enum { N_HEAPS = 300000 };
  g_autofree char *heaps = numbered("", "/", N_HEAPS);
  g_autoptr(GString) script = g_string_new(NULL);
  g_string_append_printf(script, "position fen %s moves", heaps);
  for (guint heap = N_HEAPS; heap > 2; heap--)
    g_string_append_printf(script, " %s%u", LABEL(heap - 1), heap);
  g_string_append(script, "\nquery moves\nmoves b1 a1 b1 b1\n");
  const ProcessOptions options = {.input = script->str, .max_cpu_seconds = 10};
  g_autoptr(Process) engine = process_run_with(NULL, &options, "bouton --rules greedy");
  assert_stdout(engine, "response b1 b2\ninfo string error: illegal move 'b1': heap b is empty\n");
}

/* Factoring every heap would take most of a second for each move. */
static void test_random_divisor(void) {
  g_autofree char *heaps = repeat("18446743979220271189@1", "/", 1000); /* two primes near 2^32 */
  g_autofree char *searches = repeat("go movetime 100\n", "", 50);
  g_autofree char *script = g_strdup_printf("position fen %s\n%s", heaps, searches);
  const ProcessOptions options = {.input = script, .max_cpu_seconds = 10};
  g_autoptr(Process) engine =
      process_run_with(NULL, &options, "bouton --rules divisors+nim --skill 0");
  g_assert_cmpuint(text_count(engine->out, "^bestmove [a-z]+(1|4294967279|4294967291)$"), ==, 50);
}

/* The first three get all the memory that the option allows, and more than the process may have. */
static void test_more_hash(void) {
  static const char *const cases[][2] = {
      {"solve --hash 1048576 --rules circular:2 3 5 4 5", "Outcome: win..."},
      {"solve --hash 1048576 --rules staircase --misere 5 6 7 8 9", "Outcome: win..."},
      {"values --hash 1048576 --rules 0.106 --from 15000000 --to 15000000", "15000000 ..."},
      {"period --rules 0.16 --to 500000 --hash 1", "period 149459 preperiod 105351"},
      {"period --rules 0.16 --to 500000 --hash 16", "period 149459 preperiod 105351"}};
  const ProcessOptions options = {.max_memory_bytes = 28 << 20};
  if (skip_if_sanitized())
    return;
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Process) process = process_run_with(NULL, &options, "bouton %s", cases[i][0]);
    assert_status(process, 0);
    assert_stdout_has(process, cases[i][1]);
  }
}

static void test_largest_rules(void) {
  const char *command = "bouton --rules subtract:1-100000";
  g_autoptr(Process) fits = run_on_input(command, "query outcome\n");
  assert_stdout(fits, "response win\n");
  g_autoptr(Process) over = process_run(NULL, "%s/100001", command);
  assert_status(over, 2);
  assert_stdout(over, "");

  g_autofree char *digits = repeat("7", "", 32);
  g_autoptr(Process) octal = process_run_ok(NULL, "bouton solve --rules 0.%s 40", digits);
  assert_stdout_has(octal, "Outcome: ...");
  g_autoptr(Process) take = process_run_ok(NULL, "bouton solve --rules subtract:1000000 2999999");
  assert_stdout_has(take, "Outcome: loss for p1, the side to move.");
}

/* Runs a command that cannot start a thread, since each stack would exceed the memory limit. */
static Process *run_without_threads(const char *input, const char *command) {
  const rlim_t stack_bytes = 1 << 30;
  struct rlimit limit;
  g_assert_no_errno(getrlimit(RLIMIT_STACK, &limit));
  if (limit.rlim_max < stack_bytes) {
    g_test_skip("the limit on the stack cannot be raised");
    return NULL;
  }
  if (skip_if_sanitized())
    return NULL;
  const ProcessOptions options = {.input = input, .max_memory_bytes = MEMORY_LIMIT};
  return process_run_with(NULL, &options, "prlimit --stack=%ju %s", (uintmax_t)stack_bytes,
                          command);
}

static void test_engine_without_threads(void) {
  g_autoptr(Process) engine = run_without_threads(
      "position fen 4000000000\nquery outcome\nisready\n", "bouton --rules grundy");
  if (engine != NULL)
    assert_ends_with_output(
        engine, "info string no thread can be started, ...\nresponse unknown\nreadyok\n");
}

static void test_values_without_threads(void) {
  g_autoptr(Process) limited =
      run_without_threads(NULL, "bouton values --rules grundy --to 50000 --threads 2");
  if (limited == NULL)
    return;
  g_autoptr(Process) plain = process_run_ok(NULL, "bouton values --rules grundy --to 50000");
  assert_stdout_has(plain, "50000 ...");
  assert_status(limited, 0);
  assert_stderr(limited, "");
  g_assert_true(g_str_equal(limited->out, plain->out));
}

static void check_moore_with_ones(guint count, const char *expected) {
  g_autoptr(Process) engine = start_in_little_memory("bouton --rules moore:2");
  process_send(engine, "position fen");
  send_repeated(engine, " 1", count);
  process_send(engine, "\nquery winning\nquery outcome\n");
  assert_ends_with_output(engine, expected);
}

static void test_moore_list(void) {
  if (skip_if_sanitized())
    return;
  check_moore_with_ones(64, "response a1 ...\nresponse win\n");
  check_moore_with_ones(100000, "response unknown\nresponse win\n");
}

static void test_search_beyond_reach(void) {
  if (skip_if_sanitized())
    return;
  g_autofree char *many_heaps = numbered("", " ", 2000);
  const char *const positions[] = {"1000000000", many_heaps};
  for (gsize i = 0; i < G_N_ELEMENTS(positions); i++) {
    g_autoptr(Process) solver =
        start_in_little_memory("bouton solve --rules grundy --misere --movetime 300 --file -");
    process_send(solver, positions[i]);
    assert_ends_with_output(solver, "position\toutcome\t...\n... p1\tunknown\t...\n");
  }
}

static void test_values_beyond_hash(void) {
  if (skip_if_sanitized())
    return;
  g_autoptr(Process) values =
      start_in_little_memory("bouton values --rules subtract:squares --hash 1 --to " LARGEST_HEAP);
  process_wait(values);
  assert_status(values, 1);
  assert_stderr(values,
                "bouton values: stopped at heap 5...: it needs more memory than Hash allows...\n");
  g_assert_cmpuint(text_count(values->out, "^5\\d+ \\d+\\n\\z"), ==, 1);
}

static void assert_starts_printing(const char *command) {
  g_autoptr(Process) process = process_start(NULL, "%s", command);
  wait_while_running(process, strchr(process->out, '\n') != NULL);
  assert_stderr(process, "");
}

static void assert_refused(const char *command, const char *message) {
  g_autoptr(Process) process = process_run(NULL, "%s", command);
  assert_status(process, 2);
  assert_stdout(process, "");
  assert_stderr_has(process, message);
}

static void test_numbers_in_flags(void) {
  assert_starts_printing("bouton positions --heaps 9 --max 999 --count 100000000");
  assert_refused("bouton positions --heaps 9 --max 999 --count 100000000000",
                 "...: --count must be a whole number from 0 to 100000000, not '100000000000'");
  assert_starts_printing("bouton positions --heaps 1000000 --max 9 --count 1");
  assert_refused("bouton positions --heaps 1000000000 --max 9 --count 1",
                 "...: --heaps must be a whole number from 1 to 1000000, not '1000000000'");
  assert_starts_printing("bouton solve --rules subtract:1000000 5");
  assert_refused("bouton solve --rules subtract:1000000000000 5", "...: --rules: ...");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/limits/a-line-over-32-MiB-is-dropped-in-little-memory", test_longest_line);
  g_test_add_func("/limits/a-huge-line-of-a-file-costs-only-its-row", test_huge_line_in_file);
  g_test_add_func("/limits/searchmoves-takes-a-thousand-moves-or-all", test_searchmoves);
  g_test_add_func("/limits/multipv-gives-a-thousand-lines", test_multipv);
  g_test_add_func("/limits/lists-stop-at-a-thousand-moves", test_list_of_moves);
  g_test_add_func("/limits/a-position-has-a-million-heaps", test_most_heaps);
  g_test_add_func("/limits/other-games-solve-a-million-heaps", test_most_heaps_in_other_games);
  g_test_add_func("/limits/a-game-of-a-million-moves-fits", test_long_game);
  g_test_add_func("/limits/the-largest-rules-are-played", test_largest_rules);
  g_test_add_func("/limits/without-threads-the-engine-answers", test_engine_without_threads);
  g_test_add_func("/limits/without-threads-values-are-the-same", test_values_without_threads);
  g_test_add_func("/limits/moore-knows-the-outcome-where-it-cannot-list-moves", test_moore_list);
  g_test_add_func("/limits/beyond-its-reach-a-search-says-unknown", test_search_beyond_reach);
  g_test_add_func("/limits/values-stop-where-hash-is-full", test_values_beyond_hash);
  g_test_add_func("/limits/flags-take-their-maximum-and-refuse-more", test_numbers_in_flags);
  g_test_add_func("/limits/rules-that-are-replaced-are-freed", test_many_rules);
  g_test_add_func("/limits/a-long-game-of-greedy-nim-takes-little-time", test_long_greedy_game);
  g_test_add_func("/limits/a-random-divisor-is-drawn-without-factoring-all", test_random_divisor);
  g_test_add_func("/limits/more-hash-solves-no-less", test_more_hash);
  return g_test_run();
}
