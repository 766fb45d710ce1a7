/* Each limit of bouton-match, from just below it and from far above. */
#include "support/input.h"

static void test_huge_game(void) {
  if (skip_if_sanitized())
    return;
  const ProcessOptions options = {.interactive = TRUE, .max_memory_bytes = MEMORY_LIMIT};
  g_autoptr(Process) report = process_start_with(NULL, &options, "bouton-match -report -");
  process_send(report, "[White \"a\"][Black \"b\"][Result \"1-0\"]\n");
  send_repeated(report, "a1 a1 a1 a1 a1 a1 a1 a1\n", 5000000);
  process_send(report, "1-0 [White \"a\"][Black \"b\"][Result \"0-1\"] 0-1\n");
  process_wait(report);
  assert_status(report, 0);
  assert_stderr(report,
                "bouton-match: games left out, ...: 1 (the first at standard input, line 1: "
                "its moves are longer than 32 MiB)\n");
  assert_stdout(report, "a against b: 0 won, 1 lost\n...\n");
}

/* In this test and the next, work that grew with the square of the input would not end in time. */
static void test_long_game_on_many_heaps(void) {
  g_autofree char *heaps = repeat("9", "/", 1000000);
  g_autoptr(GString) moves = g_string_new("a1 a1 a1 a1 a1 a1 a1 a1 a1");
  /* Empty each heap whose name has four letters. */
  for (int i = 0; i < 26 * 26 * 26 * 26; i++)
    g_string_append_printf(moves, " %c%c%c%c9", 'a' + i / (26 * 26 * 26), 'a' + i / (26 * 26) % 26,
                           'a' + i / 26 % 26, 'a' + i % 26);
  g_autoptr(Process) report = run_on_input(
      "bouton-match -report - -csv",
      "[White \"a\"][Black \"b\"][Result \"0-1\"][Variant \"nim\"][FEN \"%s\"]\n%s 0-1\n", heaps,
      moves->str);
  assert_stdout(report, "rank,name,games,wins,losses,score,accuracy,...\n1,b,1,...\n2,a,1,...\n");
}

static void test_many_players(void) {
  const guint games = 200000;
  g_autoptr(GString) pgn = g_string_new(NULL);
  for (guint i = 0; i < games; i++)
    g_string_append_printf(pgn, "[White \"w%u\"][Black \"b%u\"][Result \"1-0\"] 1-0\n", i, i);
  g_autoptr(Process) report = run_on_input("bouton-match -report - -csv", "%s", pgn->str);

  /* The winners share first place, and the losers share the place after them. */
  guint rows = 0;
  for (const char *end = strchr(report->out, '\n'); end != NULL && end[1] != '\0'; rows++) {
    const char *start = rows < games ? "\n1,w" : "\n200001,b";
    g_assert_true(strncmp(end, start, strlen(start)) == 0);
    end = rawmemchr(end + 1, '\n');
  }
  g_assert_cmpuint(rows, ==, 2 * games);
}

static gboolean skip_many_processes_if_sanitized(void) {
  const char *sanitized = g_getenv("SANITIZED");
  if (sanitized != NULL && *sanitized != '\0')
    g_test_skip("thousands of processes are too slow under a sanitizer");
  return g_test_failed();
}

static Process *run_gauntlet(guint entrants) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autofree char *list = repeat("bouton", "\n", entrants);
  scratch_write(scratch, "entrants", list);
  Process *match =
      process_start(scratch, "bouton-match -engines entrants -tournament gauntlet -rounds 1 -csv");
  /* On a busy machine, starting thousands of processes outlasts the usual deadline. */
  process_wait_for(match, 3 * DEADLINE_SECONDS);
  return match;
}

static void test_most_entrants(void) {
  if (skip_many_processes_if_sanitized())
    return;
  g_autoptr(Process) fits = run_gauntlet(1000);
  assert_status(fits, 0);
  g_assert_cmpuint(text_count(fits->out, "\n"), ==, 1001);
  g_autoptr(Process) over = run_gauntlet(1000000);
  assert_status(over, 2);
  assert_stdout(over, "");
  assert_stderr(over, "bouton-match: ...a tournament needs 2 to 1000 engines...\n...\n");
}

static void test_most_rounds(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, "bouton-match bouton bouton -rounds 1000000000 -shard 999999999/1000000000 "
                  "-pgnout games.pgn");
  g_autoptr(Process) report = process_run_ok(scratch, "bouton-match -report games.pgn");
  assert_stdout(
      report,
      "Missing: 1999999998 of 2000000000 games (1-1999999996, 1999999999-2000000000)\n...\n");
}

static void test_most_concurrency(void) {
  const char *match = "bouton-match bouton bouton -rounds 3 -csv";
  g_autoptr(Process) fits = process_run_ok(NULL, "%s -concurrency 1024", match);
  assert_stdout(fits, "rank,...\n1,bouton,6,...\n1,bouton (2),6,...\n");
  g_autoptr(Process) over = process_run(NULL, "%s -concurrency 1000000", match);
  assert_status(over, 2);
  assert_stdout(over, "");
  assert_stderr_has(over, "bouton-match: -concurrency ...1024...");
}

static void check_options(guint count, int status, const char *message) {
  g_autoptr(GString) entrants = g_string_new("bouton\ncmd=bouton");
  for (guint i = 1; i <= count; i++)
    g_string_append_printf(entrants, " option.o%u=1", i);
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "entrants", entrants->str);
  g_autoptr(Process) match = process_run(scratch, "bouton-match -engines entrants");
  assert_status(match, status);
  assert_stderr_has(match, message);
}

static void test_most_options(void) {
  check_options(999, 1, "bouton-match: bouton (2) does not list the option 'o1'");
  check_options(1000000, 2, "bouton-match: entrants, line 2: an engine takes at most 1000 options");
}

static void test_restarts_leak_no_descriptors(void) {
  if (skip_many_processes_if_sanitized())
    return;
  g_autoptr(Process) match =
      process_run_with(NULL, &(ProcessOptions){.max_open_files = 48},
                       "bouton-match bouton bouton -each restart=on -rounds 200 -csv");
  assert_status(match, 0);
  assert_stdout(match, "rank,name,games,wins,losses,score,accuracy,forfeits,...\n"
                       "1,bouton,400,200,200,0.5,1,0,...\n"
                       "1,bouton (2),400,200,200,0.5,1,0,...\n");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/report/leaves-out-a-huge-game-in-little-memory", test_huge_game);
  g_test_add_func("/report/reads-a-long-game-on-a-million-heaps", test_long_game_on_many_heaps);
  g_test_add_func("/report/ranks-400000-players", test_many_players);
  g_test_add_func("/tournament/takes-a-thousand-entrants", test_most_entrants);
  g_test_add_func("/tournament/plays-one-shard-of-a-billion-rounds", test_most_rounds);
  g_test_add_func("/tournament/takes-a-concurrency-of-1024", test_most_concurrency);
  g_test_add_func("/tournament/takes-a-thousand-options-for-an-engine", test_most_options);
  g_test_add_func("/tournament/restarts-leak-no-descriptors", test_restarts_leak_no_descriptors);
  return g_test_run();
}
