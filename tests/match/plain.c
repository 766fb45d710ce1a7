/* proto=plain: bots that read a line of heaps and print an index and a take. */
#include "match/results.h"

#define EXAMPLE "/usr/bin/python3 " SOURCE_ROOT "/gui-adapters/examples/plain.py"
#define MATCH "bouton-match -csv -rounds 1 -openings file=book -pgnout games.pgn bouton "
#define BOT "-engine 'cmd=sh bot.sh' name=Bot proto=plain "

/* It empties the first heap that has objects. */
#define PLAY                                                                                       \
  "while read -r line; do echo \"$line\" >>seen; i=0\n"                                            \
  "  for h in $line; do [ $h = 0 ] || break; i=$((i + 1)); done; echo $i $h\n"                     \
  "done\n"

static Scratch *scratch_with_bot(const char *script) {
  Scratch *scratch = scratch_new();
  scratch_write(scratch, "book", "1/1/0/1\n");
  scratch_write(scratch, "bot.sh", script);
  return scratch;
}

static void test_a_bot_gets_only_heaps_and_a_process_for_each_game(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot("echo start >>seen\n" PLAY);
  g_autoptr(Process) match = process_run_ok(scratch, MATCH BOT "-sync");
  assert_standings(match, "wins,forfeits\n1,0\n1,0\n");
  assert_file(scratch, "seen", "start\n3 4 5\nstart\n0 1 0 1\nstart\n1 1 0 1\n0 0 0 1\n");
}

static void test_starting_is_free_and_thinking_is_not(void) {
  g_autoptr(Scratch) slow_start = scratch_with_bot("sleep 0.3\n" PLAY);
  scratch_write(slow_start, "book", "1/1\n");
  g_autoptr(Process) match = process_run_ok(slow_start, MATCH BOT "st=0.1");
  assert_standings(match, "forfeits\n0\n0\n");

  g_autoptr(Scratch) thinks = scratch_with_bot("read -r line; sleep 0.3; echo 0 1\n");
  scratch_write(thinks, "book", "1/1\n");
  run_ok(thinks, MATCH BOT "st=0.1");
  g_assert_cmpuint(scratch_count(thinks, "games.pgn", "time forfeit"), ==, 2);

  g_autoptr(Scratch) hangs = scratch_with_bot("read -r line; echo 0 1; sleep 60\n");
  scratch_write(hangs, "book", "1/1/1\n");
  run_ok(hangs, "bouton-match -games 1 -rounds 1 -openings file=book -pgnout games.pgn " BOT
                "st=0.1 bouton");
  g_assert_cmpuint(scratch_count(hangs, "games.pgn", "after \\d{3,4} ms, and stayed silent}"), ==,
                   1);
}

static void test_a_line_that_is_no_legal_move_forfeits(void) {
  static const char *const cases[][2] = {
      {"b1", "wrote 'b1', which is not a heap's index and a take"},
      {"1 1 1", "wrote '1 1 1', which is not"},
      {"4 1", "numbered from 0 to 3"},
      {"1 0", "takes nothing"},
      {"1 2", "Bot played the illegal move 'b2'"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *script = g_strdup_printf("while read -r l; do echo %s; done\n", cases[i][0]);
    g_autoptr(Scratch) scratch = scratch_with_bot(script);
    run_ok(scratch, MATCH BOT);
    g_assert_cmpuint(scratch_count(scratch, "games.pgn", cases[i][1]), ==, 2);
  }
}

static void test_a_bot_that_cannot_answer_is_found_before_the_games(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot("exit 3\n");
  g_autoptr(Process) exits = process_run(scratch, MATCH BOT);
  assert_status(exits, 1);
  assert_stderr_has(exits, "bouton-match: Bot exited with status 3");
  scratch_write(scratch, "bot.sh", "sleep 60\n");
  g_autoptr(Process) silent = process_run(scratch, MATCH BOT "st=0.05 -startup-ms 200");
  assert_stderr_has(silent, "bouton-match: Bot did not answer a line of heap...flushed?)");
}

static void test_what_the_protocol_cannot_say_is_refused(void) {
  static const char *const flags[] = {"-rules wythoff",  "-rules kayles",    "option.Hash=1",
                                      "cmd=unix:socket", "-rules fibonacci", "legal=on"};
  g_autoptr(Scratch) scratch = scratch_with_bot(PLAY);
  for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
    g_autoptr(Process) match = process_run(scratch, MATCH BOT "%s", flags[i]);
    assert_status(match, 2);
    assert_stderr_has(match, "bouton-match: Bot: ...plain...");
  }
}

static void test_the_checker_passes_the_example_and_fails_a_chatty_bot(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot(
      "/usr/bin/python3 \"$SOURCE/gui-adapters/examples/plain.py\" | sed -u 's/$/\\nbye/'\n");
  run_ok(scratch, "bouton-check --proto plain -- " EXAMPLE);
  g_autoptr(Process) check = process_run(scratch, "bouton-check --proto plain -- sh bot.sh");
  assert_status(check, 1);
  assert_stdout_has(check, "not ok 3 - answers each line once");
}

static void test_a_note_in_the_same_write_as_a_move_forfeits(void) {
  g_autoptr(Scratch) scratch = scratch_with_bot("read -r l; printf '0 1\\n\\nnote\\n'\n" PLAY);
  run_ok(scratch,
         "bouton-match -games 1 -rounds 1 -openings file=book -pgnout games.pgn " BOT "bouton");
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "Bot\\swrote\\s'note'"), ==, 1);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/plain/a-bot-gets-only-heaps-and-a-process-for-each-game",
                  test_a_bot_gets_only_heaps_and_a_process_for_each_game);
  g_test_add_func("/plain/starting-is-free-and-thinking-is-not",
                  test_starting_is_free_and_thinking_is_not);
  g_test_add_func("/plain/a-line-that-is-no-legal-move-forfeits",
                  test_a_line_that_is_no_legal_move_forfeits);
  g_test_add_func("/plain/a-bot-that-cannot-answer-is-found-before-the-games",
                  test_a_bot_that_cannot_answer_is_found_before_the_games);
  g_test_add_func("/plain/what-the-protocol-cannot-say-is-refused",
                  test_what_the_protocol_cannot_say_is_refused);
  g_test_add_func("/plain/the-checker-passes-the-example-and-fails-a-chatty-bot",
                  test_the_checker_passes_the_example_and_fails_a_chatty_bot);
  g_test_add_func("/plain/a-note-in-the-same-write-as-a-move-forfeits",
                  test_a_note_in_the_same_write_as_a_move_forfeits);
  return g_test_run();
}
