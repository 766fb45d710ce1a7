/* bouton-match and engines that misbehave during a game. support/fake-engine.c lists the flaws. */
#include "match/results.h"

typedef struct {
  const char *name, *flaw, *termination, *reason;
} Fault;

static const Fault faults[] = {
    {"a-crash", "crash", "abandoned", "Bad was killed by signal 9 (Killed)"},
    {"an-illegal-move", "cheat", "illegal move",
     "Bad played the illegal move '...999': heap ... holds only ..."},
    {"closed-output", "close", "abandoned", "Bad closed its output"},
    {"a-hang", "hang", "time forfeit", "Bad had not moved after ... ms, and ignored stop"},
    {"a-late-move", "late", "time forfeit", "Bad had not moved after ... ms"},
    {"an-endless-line", "babble", "time forfeit",
     "Bad had not moved after ... ms, and ignored stop"},
};

static void test_fault_forfeits_the_game(gconstpointer data) {
  const Fault *fault = data;
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch,
         "bouton-match -engine cmd=fake-engine args=%s name=Bad -engine cmd=bouton -each st=0.3 "
         "-rounds 1 -concurrency 2 -pgnout games.pgn",
         fault->flaw);

  g_autofree char *terminations = pgn_tag_values(scratch, "games.pgn", "Termination");
  g_autofree char *twice = g_strdup_printf("%s\n%s\n", fault->termination, fault->termination);
  assert_matches(terminations, twice);

  /* The reason is a comment, which may be wrapped over lines. */
  g_autofree char *pgn = scratch_read(scratch, "games.pgn");
  g_autofree char *comments = text_find_all(g_strdelimit(pgn, "\n", ' '), "{([^}]*)}");
  g_autofree char *reason_first = g_strdup_printf("%s\n...\n", fault->reason);
  assert_matches(comments, reason_first);
}

static void assert_terminations(const Scratch *scratch, const char *sorted_kinds) {
  g_autofree char *terminations = pgn_tag_values(scratch, "games.pgn", "Termination");
  g_autofree char *kinds = text_sort_lines(terminations, TRUE);
  assert_matches(kinds, sorted_kinds);
}

static void test_every_game_is_accounted_for(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = process_run_ok(
      scratch, "bouton-match -engine cmd=fake-engine 'args=one-in=700 crash hang cheat' name=Bad "
               "st=0.3 -engine cmd=bouton -rounds 2000 -concurrency 8 -pgnout games.pgn -csv");
  assert_standings(match, "rank,name,games,accuracy,forfeits\n"
                          "1,bouton,4000,1,0\n"
                          "2,Bad,4000,...\n");
  g_assert_cmpuint(pgn_count_distinct(scratch, "games.pgn", "Game"), ==, 4000);
  assert_terminations(scratch, "abandoned\nillegal move\nnormal\ntime forfeit\n");
  /* An engine that hangs only now and then is still asked to play every game. */
  g_assert_cmpuint(scratch_count(scratch, "games.pgn", "not\\sasked"), ==, 0);

  g_autoptr(Process) report = process_run_ok(scratch, "bouton-match -report games.pgn -csv");
  g_assert_cmpstr(report->out, ==, match->out);
  assert_stderr(report, "");
}

static void test_harmless_quirks_cost_nothing(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = process_run_ok(
      scratch, "bouton-match -engine cmd=fake-engine 'args=twice noisy blanks stay' name=Odd "
               "proto=uci -engine cmd=bouton -each tc=20 -rounds 5 -sync -csv");
  assert_standings(match, "rank,name,games,wins,losses,forfeits\n"
                          "1,Odd,10,5,5,0\n"
                          "1,bouton,10,5,5,0\n");
}

static void test_late_move_is_not_the_next_answer(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, "bouton-match -engine cmd=fake-engine 'args=one-in=12 late' name=Late st=0.1 "
                  "-engine cmd=bouton -rounds 20 -pgnout games.pgn");
  /* Taken as the answer to another position, it would sooner or later be an illegal move. */
  assert_terminations(scratch, "normal\ntime forfeit\n");
}

static void test_first_crash_shows_standard_error(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run_ok(scratch, "bouton-match 'fake-engine crash' bouton -rounds 1");
  assert_stdout(match, "Game 1 is forfeited: fake-engine crash was killed by signal 9 (Killed)\n"
                       "The end of its standard error:\n"
                       "    last words\n"
                       "...\n");
}

static void test_engine_that_always_hangs_is_not_waited_for(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match =
      process_run_ok(scratch, "bouton-match -engine cmd=fake-engine args=hang name=Hung st=0.01 "
                              "-engine cmd=bouton -rounds 2000");
  g_assert_cmpuint(text_count(match->out, "in a row"), ==, 1);
  assert_stdout_has(match, "Hung hung in 5 games in a row, and forfeits the rest\n"
                           "...\n"
                           "Hung against bouton: 0 won, 4000 lost\n");
}

static void test_engine_that_does_not_read_blocks_nothing(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  /* The position is too long to fit in a pipe. */
  g_autoptr(GString) opening = g_string_new("1");
  for (int heaps = 1; heaps < 100000; heaps++)
    g_string_append(opening, "/1");
  scratch_write(scratch, "book", g_string_append_c(opening, '\n')->str);

  g_autoptr(Process) match =
      process_run_ok(scratch, "bouton-match 'fake-engine deaf' bouton -each st=0.5 restart=on "
                              "-rounds 1 -openings file=book");
  assert_stderr(match, "bouton-match: book: an opening has 100000 objects...\n");
  assert_stdout_has(match, "fake-engine deaf against bouton: 0 won, 2 lost");
}

static void test_memory_cap_stops_a_runaway(void) {
  if (skip_if_sanitized())
    return;
  g_autoptr(Scratch) scratch = scratch_new();
  const char *match = "bouton-match -rounds 1 -csv -engine cmd=bouton "
                      "-engine cmd=fake-engine args=hog name=Hog tc=100";
  g_autoptr(Process) too_little = process_run_ok(scratch, "%s memory=100", match);
  assert_standings(too_little, "name,forfeits\nbouton,0\nHog,2\n");
  g_autoptr(Process) enough = process_run_ok(scratch, "%s memory=400", match);
  assert_standings(enough, "name,forfeits\nHog,0\nbouton,0\n");
}

static void assert_feedback(const Scratch *scratch) {
  g_autofree char *files = scratch_list(scratch, "out");
  assert_matches(files, "_._Bad.txt\nbouton.txt\nfalse.txt\n");
  assert_file(scratch, "out/_._Bad.txt",
              "Feedback for ../Bad\n"
              "\n"
              "It won 0 of 4 games.\n"
              "Games lost as \"abandoned\": 4\n"
              "\n"
              "Its first forfeit: ../Bad was killed by signal 9 (Killed)\n"
              "\n"
              "The first exchange that failed (> to it, < from it):\n"
              "...\n"
              "    > position fen ...\n"
              "    > go p1time 5000 p2time 5000 p1inc 50 p2inc 50\n"
              "\n"
              "The end of its standard error:\n"
              "    last words\n");
  assert_file_has(scratch, "out/false.txt",
                  "It could not take part: it exited with status 1.\n"
                  "...\n"
                  "    > ugi\n");
}

static void test_feedback_tells_what_went_wrong(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  run_ok(scratch, "bouton-match -engine cmd=fake-engine args=crash name=../Bad "
                  "-engine cmd=bouton 'option.Skill Level=5' option.Seed=1 -engine cmd=false "
                  "-skip-broken -rounds 2 -feedback out -pgnout games.pgn");
  assert_feedback(scratch);

  /* The PGN does not hold the exchanges, so a report must keep those that the match wrote. */
  run_ok(scratch, "bouton-match -report games.pgn -feedback out");
  assert_feedback(scratch);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
    g_autofree char *name = g_strdup_printf("/faults/%s-forfeits-the-game", faults[i].name);
    g_test_add_data_func(name, &faults[i], test_fault_forfeits_the_game);
  }
  g_test_add_func("/faults/every-one-of-4000-games-is-accounted-for",
                  test_every_game_is_accounted_for);
  g_test_add_func("/faults/harmless-quirks-cost-nothing", test_harmless_quirks_cost_nothing);
  g_test_add_func("/faults/a-late-move-is-not-taken-for-the-next-answer",
                  test_late_move_is_not_the_next_answer);
  g_test_add_func("/faults/the-first-crash-shows-the-engines-standard-error",
                  test_first_crash_shows_standard_error);
  g_test_add_func("/faults/an-engine-that-always-hangs-is-not-waited-for",
                  test_engine_that_always_hangs_is_not_waited_for);
  g_test_add_func("/faults/an-engine-that-does-not-read-blocks-nothing",
                  test_engine_that_does_not_read_blocks_nothing);
  g_test_add_func("/faults/a-memory-cap-stops-a-runaway", test_memory_cap_stops_a_runaway);
  g_test_add_func("/faults/feedback-tells-each-author-what-went-wrong",
                  test_feedback_tells_what_went_wrong);
  return g_test_run();
}
