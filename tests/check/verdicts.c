/* bouton-check passes sound engines, and finds each flaw that support/fake-engine.c can have. */
#include "match/results.h"

static void test_bouton_passes(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  const char *flags[] = {"", "--proto uci --misere"};
  for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
    g_autoptr(Process) check = process_run_ok(scratch, "bouton-check %s -- bouton", flags[i]);
    /* A # would mark a check as skipped. */
    g_assert_cmpuint(text_count(check->out, "^ok [^#\n]*$"), ==, 20);
    assert_stderr(check, "");
  }
}

static void test_example_bots_pass_and_play(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_link(scratch, "examples", SOURCE_ROOT "/gui-adapters/examples");
  const char *bots[] = {"examples/bot.py", "examples/bot.mjs"};
  for (gsize i = 0; i < G_N_ELEMENTS(bots); i++) {
    /* On a busy machine an interpreter can take longer to start than the default allows. */
    g_autoptr(Process) check =
        process_run_ok(scratch, "bouton-check --startup-ms 60000 %s", bots[i]);
    assert_stdout_has(check, "# Every required check holds...");
    g_assert_cmpuint(text_count(check->out, "^not ok"), ==, 0);
    assert_stdout_has(check, "ok ... gives its author, as UGI requires");
  }
  g_autoptr(Process) match = process_run_ok(
      scratch, "bouton-match %s %s bouton -rounds 10 -startup-ms 60000 -csv", bots[0], bots[1]);
  assert_standings(match, "games,forfeits\n40,0\n40,0\n40,0\n");
}

/* Fibonacci Nim and a sum put more than heaps in a position, and Kayles has moves that split. */
static void test_bots_that_are_told_their_moves(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_link(scratch, "examples", SOURCE_ROOT "/gui-adapters/examples");
  static const char *const cases[][2] = {{"kayles --misere", "bouton"},
                                         {"fibonacci", "starter"},
                                         {"kayles+nim", "starter"},
                                         {"kayles+nim", "examples/starter.py"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Process) check = process_run_ok(
        scratch, "bouton-check --legal --startup-ms 60000 --timeout-ms 60000 --rules %s -- %s",
        cases[i][0], cases[i][1]);
    assert_stdout_has(check, "ok ... copes with 100,000 searchmoves, the most that it can be sent");
  }
}

static void test_a_bot_that_ignores_its_moves_fails(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) check =
      process_run(scratch,
                  "bouton-check --legal --startup-ms 60000 --rules subtract:1 -- "
                  "'%s/gui-adapters/examples/bot.py'",
                  SOURCE_ROOT);
  assert_status(check, 1);
  assert_stdout_has(check, "not ok 2 - answers go with one of its searchmoves");
}

typedef struct {
  const char *name, *first_failure;
} Flaw;

static const Flaw flaws[] = {
    {"mute", "1 - starts, shakes hands..."},
    {"hang", "2 - answers go with a legal move"},
    {"crash", "2 - answers go with a legal move"},
    {"cheat", "2 - answers go with a legal move"},
    {"forget", "4 - follows the moves after a position"},
    {"twice", "7 - gives one bestmove for one go"},
    {"stay", "10 - exits on quit"},
};

static void test_flaw_fails_its_check(gconstpointer data) {
  const Flaw *flaw = data;
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) check = process_run(
      scratch, "bouton-check --startup-ms 1000 --timeout-ms 1000 -- fake-engine %s", flaw->name);
  assert_status(check, 1);
  g_autofree char *failures = text_find_all(check->out, "^not ok (.*)");
  g_autofree char *expected = g_strdup_printf("%s\n...\n", flaw->first_failure);
  assert_matches(failures, expected);
}

static void test_optional_failure(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) check = process_run_ok(scratch, "bouton-check -- fake-engine liar");
  assert_stdout_has(check,
                    "not ok 15 - optional: answers the queries p1turn, gameover and result # TODO\n"
                    "# expected: response ...; but it gave 'true'\n"
                    "# sent (>) and received (<):\n"
                    "...\n"
                    "#   > query ...\n"
                    "#   < response true\n"
                    "not ok 16 ...\n");
  assert_stdout_has(check, "ok ... gives its author, as UGI requires # SKIP...");
}

/* The copy is sent only when the next command comes, so it always looks like the next answer. */
static void test_repeated_bestmove(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "bot",
                "while read -r command; do\n"
                "  case $command in\n"
                "  ugi) echo ugiok ;;\n"
                "  quit) exit ;;\n"
                "  position*) position=$command ;;\n"
                "  isready) echo \"$move\"; move=; echo readyok ;;\n"
                "  go*)\n"
                "    echo \"$move\"\n"
                "    move=$(printf '%s\\ngo\\n' \"$position\" | bouton --batch | grep bestmove)\n"
                "    echo \"$move\" ;;\n"
                "  esac\n"
                "done\n");
  g_autoptr(Process) check = process_run(scratch, "bouton-check -- sh bot");
  assert_status(check, 1);
  assert_stdout_has(check, "not ok 7 - gives one bestmove for one go\n"
                           "# expected: one bestmove for one go; but it gave 2 for 1\n");
  g_assert_cmpuint(text_count(check->out, "^# expected: one bestmove"), >, 1);
  g_assert_cmpuint(text_count(check->out, "illegal"), ==, 0);
}

static void test_host_fault(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) check =
      process_run_with(scratch, &(ProcessOptions){.max_open_files = 8}, "bouton-check -- bouton");
  assert_status(check, 1);
  assert_stdout(check, "TAP version 13\n1..20\nBail out! ...too few open files...\n");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/check/bouton-and-the-starter-bots-pass-when-told-their-moves",
                  test_bots_that_are_told_their_moves);
  g_test_add_func("/check/a-bot-that-ignores-its-searchmoves-fails",
                  test_a_bot_that_ignores_its_moves_fails);
  g_test_add_func("/check/bouton-passes-everything-in-both-dialects", test_bouton_passes);
  g_test_add_func("/check/the-example-bots-pass-and-play-a-match", test_example_bots_pass_and_play);
  for (gsize i = 0; i < G_N_ELEMENTS(flaws); i++) {
    g_autofree char *name = g_strdup_printf("/check/a-flaw-fails-its-own-check/%s", flaws[i].name);
    g_test_add_data_func(name, &flaws[i], test_flaw_fails_its_check);
  }
  g_test_add_func("/check/an-optional-failure-shows-the-exchange-and-still-passes",
                  test_optional_failure);
  g_test_add_func("/check/a-repeated-bestmove-is-not-called-an-illegal-move",
                  test_repeated_bestmove);
  g_test_add_func("/check/a-fault-of-the-host-gives-no-verdict", test_host_fault);
  return g_test_run();
}
