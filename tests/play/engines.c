/* bouton-play and the engine that it plays with. */
#include "support/process.h"

static Process *play(const Scratch *scratch, const char *arguments, const char *typed) {
  return process_run_with(scratch, &(ProcessOptions){.input = typed}, "bouton-play %s", arguments);
}

static void test_example_bot_moves_first(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_link(scratch, "bot.py", SOURCE_ROOT "/gui-adapters/examples/bot.py");
  g_autoptr(Process) game = play(scratch, "--second --engine ./bot.py 2 3", "a2\na2\na2\na2\n");
  assert_status(game, 0);
  g_autofree char *story = text_find_all(game->out, "^.*(?:plays|You|turned).*");
  assert_matches(story,
                 "./bot.py plays b3 (take 3 from heap b, leaving 0).\n"
                 "Your move: a2\n"
                 "You win.\n"
                 "The game turned at move 1: in 2/3 p1, ./bot.py played b3, where b1 wins.\n");
  /* A script ends at its first move after the game, so that even an endless one ends. */
  assert_stdout(game, "...\nnew, undo or quit: a2\nThe game is over.\n");
  g_assert_cmpuint(text_count(game->out, "The game is over"), ==, 1);
}

static void test_failed_engine_is_restarted(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) game = play(scratch, "--engine 'fake-engine cheat'", "a1\n\n");
  assert_status(game, 1);
  g_assert_cmpuint(text_count(game->out, "played the illegal move"), ==, 2);
}

static void test_engine_without_the_rules_is_refused(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) game = play(scratch, "--misere --engine fake-engine", "");
  assert_status(game, 1);
  assert_stdout(game, "fake-engine does not list the option 'Misere'.\n");
}

static void test_missing_skill_and_crash_are_reported(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) game = play(scratch, "--skill 3 --engine 'fake-engine crash'", "a1\n");
  assert_status(game, 1);
  g_autofree char *reports = text_find_all(game->out, "^fake.*");
  assert_matches(reports,
                 "fake-engine crash has no Skill Level, so --skill changes nothing.\n"
                 "fake-engine crash was killed by signal 9 (Killed), after saying: last words.\n");
}

static void test_commands_sent_to_the_engine(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) game =
      play(scratch, "--engine \"sh -c 'tee heard | bouton'\" 5 5", "a1\nb1\nnew\nb1\n");
  assert_status(game, 0);
  g_autofree char *heard = scratch_read(scratch, "heard");
  g_autofree char *commands = text_find_all(heard, "^\\S+");
  assert_matches(g_strdelimit(commands, "\n", ' '),
                 "ugi setoption isready "
                 "uginewgame isready position isready go position isready go "
                 "uginewgame isready position isready go "
                 "quit ");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/play/the-example-bot-moves-first-on-request", test_example_bot_moves_first);
  g_test_add_func("/play/a-failed-engine-is-restarted-on-request", test_failed_engine_is_restarted);
  g_test_add_func("/play/an-engine-without-the-rules-is-refused",
                  test_engine_without_the_rules_is_refused);
  g_test_add_func("/play/a-missing-skill-level-and-a-crash-are-reported",
                  test_missing_skill_and_crash_are_reported);
  g_test_add_func("/play/the-engine-hears-of-each-game-and-is-ready-before-each-search",
                  test_commands_sent_to_the_engine);
  return g_test_run();
}
