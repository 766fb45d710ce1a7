/* The PGN that bouton-match writes, and malformed PGN. pgn.md has the sample files that it reads.
 */
#include "match/results.h"

/* The example bot takes the whole of the largest heap, which in this opening is a mistake. */
static Process *play_example_bot(const Scratch *scratch) {
  scratch_link(scratch, "bot.py", SOURCE_ROOT "/gui-adapters/examples/bot.py");
  scratch_write(scratch, "book", "3 2 p2\n");
  return process_run_ok(
      scratch, "bouton-match -engine cmd=./bot.py 'name=A \"B\" \\' -engine cmd=bouton -rounds 1 "
               "-openings file=book -event Test -pgnout file=games.pgn");
}

static void test_game_is_stored_whole(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  process_free(play_example_bot(scratch));
  assert_file(scratch, "games.pgn",
              "...\n"
              "[Event \"Test\"]\n"
              "[Site \"bouton-match\"]\n"
              "[Date \"...\"]\n"
              "[Round \"1\"]\n"
              "[White \"bouton\"]\n"
              "[Black \"A \\\"B\\\" \\\\\"]\n"
              "[Result \"1-0\"]\n"
              "[BlackFiles \"...:...\"]\n"
              "[Digests \"... ... ...\"]\n"
              "[FEN \"3/2 p2\"]\n"
              "[Game \"2/2\"]\n"
              "[NamedBy \"command user\"]\n"
              "[Rounds \"1\"]\n"
              "[Schedule \"entrants=2 games=2\"]\n"
              "[SetUp \"1\"]\n"
              "[Termination \"normal\"]\n"
              "[Tournament \"...\"]\n"
              "[Variant \"nim\"]\n"
              "[WhiteFiles \"...:...\"]\n"
              "\n"
              "1... a3 $4 2. b2 1-0\n"
              "\n");
}

static void test_mistake_can_be_reproduced(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  g_autoptr(Process) match = play_example_bot(scratch);
  assert_stdout_has(match, "Elo: no finite estimate, as every pair was lost; at most -153.1");
  assert_stdout_has(match, "Smallest mistake of A \"B\" \\: in 3/2 p2 it played a3, but a1 wins.");

  g_autofree char *commands = text_find_all(match->out, "^  (?:Ask it again|See why): (.*)");
  g_autoptr(Process) shell =
      process_run_with(scratch, &(ProcessOptions){.input = commands}, "sh -e");
  assert_status(shell, 0);
  assert_stdout_has(shell, "bestmove a3\n"
                           "...\n"
                           "Best move: a1 (take 1 from heap a, leaving 2)\n");
}

static void assert_tags_are_in_export_order(const char *pgn) {
  g_autofree char *first_tags = g_strndup(pgn, strstr(pgn, "\n\n") - pgn);
  g_autofree char *names = text_find_all(first_tags, "^\\[(\\S+)");
  /* The standard's Seven Tag Roster comes first, and the others follow in ASCII order. */
  const char *roster = "Event\nSite\nDate\nRound\nWhite\nBlack\nResult\n";
  g_assert_true(g_str_has_prefix(names, roster));
  const char *others = names + strlen(roster);
  g_autofree char *sorted = text_sort_lines(others, FALSE);
  g_assert_cmpstr(others, ==, sorted);
}

static void assert_lines_are_filled(const char *pgn) {
  const gsize longest = 79;
  g_auto(GStrv) lines = g_strsplit(pgn, "\n", -1);
  guint wrapped = 0;
  for (guint i = 0; lines[i] != NULL; i++) {
    g_assert_cmpuint(strlen(lines[i]), <=, longest);
    if (i > 0 && *lines[i] != '\0' && *lines[i - 1] != '\0' && *lines[i - 1] != '[') {
      gsize first_token = strcspn(lines[i], " ");
      g_assert_cmpuint(strlen(lines[i - 1]) + 1 + first_token, >, longest);
      wrapped++;
    }
  }
  g_assert_cmpuint(wrapped, >, 0);
}

static void test_export_format(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "book", "30/40/50\n");
  run_ok(scratch, "bouton-match 'bouton --skill 0 --seed 1' bouton -misere -max-take 2 "
                  "-rounds 1 -shard 1/1 -openings file=book -pgnout games.pgn");
  g_assert_cmpuint(pgn_count_games(scratch, "games.pgn"), ==, 2);
  g_autofree char *pgn = scratch_read(scratch, "games.pgn");
  assert_tags_are_in_export_order(pgn);
  assert_lines_are_filled(pgn);
  g_assert_cmpuint(text_count(pgn, "^ | $|\t"), ==, 0);
}

/* Each is the rest of a game that A wins. An @ stands for NUL. */
static const struct {
  const char *text, *reason;
  gboolean still_counts;
} malformed[] = {
    {"1. a2 0-1", "its Result tag and the result after its moves differ", FALSE},
    {"1. a2 {oops 1-0", "a comment lacks its closing }", FALSE},
    {"1. a2 (1. a1 1-0", "a variation lacks its closing )", FALSE},
    {"1. a2@ 1-0", "the line holds NUL, so is not text", FALSE},
    {"1a2 b1 1-0", "illegal move '1a2': a move is a heap's letter and how many to take, like a2",
     TRUE},
    {"[Round \"1\" 1-0", "a tag is not like [Name \"value\"]", FALSE},
};

static void test_malformed_game_costs_no_other(void) {
  g_autoptr(Scratch) scratch = scratch_new();
  for (gsize i = 0; i < G_N_ELEMENTS(malformed); i++) {
    g_autofree char *pgn =
        g_strdup_printf("[White \"A\"][Black \"B\"][Variant \"nim\"][Result \"1-0\"]\n"
                        "%s\n"
                        " [White \"A\"]\n"
                        "[Black \"B\"][Result \"0-1\"] 0-1\n",
                        malformed[i].text);
    ProcessOptions options = {.input = pgn, .input_size = strlen(pgn)};
    g_strdelimit(pgn, "@", '\0');
    g_autoptr(Process) report = process_run_with(scratch, &options, "bouton-match -report -");
    assert_status(report, 0);
    g_autofree char *warning = g_strdup_printf("bouton-match: ...line 1: %s)", malformed[i].reason);
    assert_stderr_has(report, warning);
    assert_stdout_has(report, malformed[i].still_counts ? "A against B: 1 won, 1 lost"
                                                        : "A against B: 0 won, 1 lost");
  }
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/pgn/a-game-is-stored-whole-with-its-mistakes-marked",
                  test_game_is_stored_whole);
  g_test_add_func("/pgn/the-commands-printed-with-a-mistake-reproduce-it",
                  test_mistake_can_be_reproduced);
  g_test_add_func("/pgn/what-we-write-is-the-export-format", test_export_format);
  g_test_add_func("/pgn/a-malformed-game-is-named-and-costs-no-other",
                  test_malformed_game_costs_no_other);
  return g_test_run();
}
