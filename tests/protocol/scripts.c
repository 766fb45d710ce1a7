/* What a transcript cannot hold: odd bytes, the ends of the streams, and comparisons of runs. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/input.h"

static void assert_answers(const char *bytes, gsize size, const char *expected) {
  const ProcessOptions options = {.input = bytes, .input_size = size};
  g_autoptr(Process) engine = process_run_with(NULL, &options, "bouton");
  assert_status(engine, 0);
  assert_stderr(engine, "");
  assert_stdout(engine, expected);
}

static void test_encodings(void) {
  const char *script = "\ufeffposition\u00a0fen\u00a07 # sépt\r\nquery fen\r\n";
  const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
  for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
    gsize size;
    g_autofree char *bytes = g_convert(script, -1, encodings[i], "UTF-8", NULL, &size, NULL);
    assert_answers(bytes, size, "response 7 p1\n");
  }
}

/* A macro, because the line may hold NUL and only sizeof knows its length. */
#define ASSERT_CLEARS_POSITION(line)                                                               \
  assert_answers(line "\nquery fen\n", sizeof(line "\nquery fen\n") - 1,                           \
                 "info string error: ...\nresponse none\n")

static void test_bad_position_leaves_none(void) {
  ASSERT_CLEARS_POSITION("position");
  ASSERT_CLEARS_POSITION("position 1/2");
  ASSERT_CLEARS_POSITION("positon fen 1/2");
  ASSERT_CLEARS_POSITION("x moves a1");
  ASSERT_CLEARS_POSITION("moves e2e4");
  ASSERT_CLEARS_POSITION("a\0b");
  ASSERT_CLEARS_POSITION("\377");
  ASSERT_CLEARS_POSITION("position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
  ASSERT_CLEARS_POSITION("position fen 18446744073709551616");
  ASSERT_CLEARS_POSITION("go # \0");
}

static void test_end_of_input(void) {
  g_autoptr(Process) engine =
      run_on_input("bouton", "go infinite\r\nposition fen 6\r\ngo infinite");
  assert_stdout(engine, "info ...\nbestmove a2\ninfo ...\nbestmove a6\n");
}

/* Returns the moves that an engine plays in 50 positions, a line each. They are listed in the same
 * order whether or not the positions are asked in reverse. */
static char *choose_moves(const char *command, gboolean in_reverse) {
  const int count = 50;
  g_autoptr(GString) script = g_string_new(NULL);
  for (int i = 0; i < count; i++)
    g_string_append_printf(script, "position fen %d/9/30\ngo\n", in_reverse ? count - i : i + 1);
  g_autoptr(Process) engine = run_on_input(command, "%s", script->str);
  g_autofree char *found = text_find_all(engine->out, "^bestmove (.+)");
  g_auto(GStrv) moves = g_strsplit(g_strchomp(found), "\n", -1);
  g_assert_cmpuint(g_strv_length(moves), ==, count);
  GString *list = g_string_new(NULL);
  for (int i = 0; i < count; i++)
    g_string_append_printf(list, "%s\n", moves[in_reverse ? count - 1 - i : i]);
  return g_string_free(list, FALSE);
}

static void test_seeded_moves(void) {
  g_autofree char *forward = choose_moves("bouton --skill 5 --seed 7", FALSE);
  g_autofree char *backward = choose_moves("bouton --skill 5 --seed 7", TRUE);
  g_autofree char *other_seed = choose_moves("bouton --skill 5 --seed 8", FALSE);
  g_assert_cmpstr(backward, ==, forward);
  g_assert_cmpstr(other_seed, !=, forward);
}

static void test_unseeded_moves(void) {
  g_autofree char *first = choose_moves("bouton --skill 0", FALSE);
  g_autofree char *second = choose_moves("bouton --skill 0", FALSE);
  g_assert_cmpstr(first, !=, second);
}

static void test_batch_repeats(void) {
  g_autofree char *script = numbered("position fen 9/30/", "\ngo\n", 50);
  g_autoptr(Process) first = run_on_input("bouton --skill 0 --batch", "%s\ngo\n", script);
  g_autoptr(Process) second = run_on_input("bouton --skill 0 --batch", "%s\ngo\n", script);
  g_assert_cmpuint(text_count(first->out, "^bestmove "), ==, 50);
  g_assert_cmpstr(first->out, ==, second->out);
}

static void test_closed_output(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autofree char *path = scratch_path(scratch, "pipe");
  g_assert_no_errno(mkfifo(path, 0600));
  g_autoptr(Process) engine = process_start_with(scratch, &(ProcessOptions){.interactive = TRUE},
                                                 "sh -c 'exec bouton >pipe'");
  int output = open(path, O_RDONLY);
  process_send(engine, "isready\n");
  char reply[16] = "";
  g_assert_cmpint(read(output, reply, sizeof(reply) - 1), >, 0);
  g_assert_cmpstr(reply, ==, "readyok\n");

  /* The input stays open, so only the failed write can end the engine. */
  close(output);
  process_send(engine, "isready\n");
  process_wait_for(engine, DEADLINE_SECONDS);
  assert_status(engine, 0);
  assert_stderr(engine, "");
}

static void test_full_output(void) {
  g_autoptr(Process) engine = process_run_with(NULL, &(ProcessOptions){.input = "isready\n"},
                                               "sh -c 'exec bouton >/dev/full'");
  assert_status(engine, 1);
  assert_stderr(engine, "bouton: cannot write the output: No space left on device\n");
}

static void test_plain_output(void) {
  g_autoptr(Process) engine = run_on_input("env G_MESSAGES_DEBUG=all bouton --misere --max-take 2",
                                           "uci\nhelp\nd\nmisère\nquery after\ngo\n");
  g_assert_cmpuint(text_count(engine->out, "[^ -~\n]| $"), ==, 0);
  g_assert_cmpuint(text_count(engine->out, "^.*error"), ==, 1);
  assert_stdout_has(engine, "bestmove ...");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/input/reads-the-same-however-it-was-saved", test_encodings);
  g_test_add_func("/input/that-may-have-been-a-position-leaves-none",
                  test_bad_position_leaves_none);
  g_test_add_func("/input/that-ends-finishes-what-was-asked", test_end_of_input);
  g_test_add_func("/moves/with-a-seed-depend-on-nothing-before-them", test_seeded_moves);
  g_test_add_func("/moves/without-a-seed-differ-between-runs", test_unseeded_moves);
  g_test_add_func("/moves/in-batch-mode-are-the-same-in-every-run", test_batch_repeats);
  g_test_add_func("/output/that-is-closed-ends-the-engine-quietly", test_closed_output);
  g_test_add_func("/output/that-is-full-is-an-error", test_full_output);
  g_test_add_func("/output/is-ascii-with-no-trailing-blanks", test_plain_output);
  return g_test_run();
}
