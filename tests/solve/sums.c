/* Tests sums of games. Small ones are compared with a brute-force search of the whole sum, which
 * gets each heap's moves from the oracle of that heap's game, and knows nothing of nim-values. */
#include "game/notation.h"
#include "support/game.h"
#include "support/oracle.h"

#define N_GAMES 3

typedef struct {
  Oracle *games[N_GAMES];
  gboolean misere;
  GHashTable *outcomes;
} BruteForce;

/* A position is a string with one letter for each heap, which gives its size and its game. */
static char heap_letter(int size, int game) {
  return (char)('0' + size * N_GAMES + game);
}

static int compare_letters(const void *a, const void *b) {
  return *(const char *)a - *(const char *)b;
}

static gboolean brute_force_wins(BruteForce *brute, char *heaps);

/* Appends the winning moves on one heap. Returns whether the heap has any move. */
static gboolean list_wins_on(BruteForce *brute, const char *heaps, gsize heap, GString *wins) {
  int game = (heaps[heap] - '0') % N_GAMES;
  Heaps alone = {.count = 1, .sizes = {(heaps[heap] - '0') / N_GAMES}};
  g_autofree char *list = oracle_list(brute->games[game], &alone, FALSE);
  if (g_str_equal(list, "none"))
    return FALSE;
  g_auto(GStrv) moves = g_strsplit(list, " ", -1);
  for (char **move = moves; *move != NULL; move++) {
    Heaps parts = oracle_play(brute->games[game], &alone, *move);
    g_autoptr(GString) after = g_string_erase(g_string_new(heaps), (gssize)heap, 1);
    for (int i = 0; i < parts.count; i++)
      if (parts.sizes[i] > 0)
        g_string_append_c(after, heap_letter(parts.sizes[i], game));
    if (!brute_force_wins(brute, after->str))
      g_string_append_printf(wins, " %s", g_strdelimit(*move, "a", (char)('a' + heap)));
  }
  return TRUE;
}

/* Returns whether there is any move. */
static gboolean list_wins(BruteForce *brute, const char *heaps, GString *wins) {
  gboolean has_move = FALSE;
  for (gsize heap = 0; heaps[heap] != '\0'; heap++)
    has_move |= list_wins_on(brute, heaps, heap, wins);
  return has_move;
}

/* Sorts `heaps`. */
static gboolean brute_force_wins(BruteForce *brute, char *heaps) {
  qsort(heaps, strlen(heaps), 1, compare_letters);
  gpointer known;
  if (g_hash_table_lookup_extended(brute->outcomes, heaps, NULL, &known))
    return GPOINTER_TO_INT(known);
  g_autoptr(GString) wins = g_string_new(NULL);
  gboolean won = list_wins(brute, heaps, wins) ? wins->len > 0 : brute->misere;
  g_hash_table_insert(brute->outcomes, g_strdup(heaps), GINT_TO_POINTER(won));
  return won;
}

static void check_random_position(Solver *solver, BruteForce *brute, GRand *random) {
  char heaps[] = "...";
  g_autoptr(GString) text = g_string_new(NULL);
  for (gsize i = 0; i < strlen(heaps); i++) {
    int size = g_rand_int_range(random, 0, 7), game = g_rand_int_range(random, 0, N_GAMES);
    heaps[i] = heap_letter(size, game);
    g_string_append_printf(text, "%d@%d ", size, game + 1);
  }
  const Rules *rules = solver_rules(solver);
  g_auto(Position) position = {0};
  g_assert_true(notation_parse_position(rules, &position, text->str, NULL));
  g_autoptr(GString) wins = g_string_new(NULL);
  gboolean has_move = list_wins(brute, heaps, wins);
  g_assert_true(solver_write_winning_moves(solver, &position, text_clear(text)));
  g_assert_cmpstr(text->str, ==, wins->len > 0 ? wins->str + 1 : "none");

  Verdict verdict;
  choice_make(solver, &position, LENGTHS_OF_ENDINGS, &verdict);
  g_assert_cmpint(verdict.outcome, ==, brute_force_wins(brute, heaps) ? OUTCOME_WIN : OUTCOME_LOSS);
  g_assert_cmpint(verdict.move.n_takes > 0, ==, has_move);
  if (!has_move)
    return;
  if (verdict.outcome == OUTCOME_LOSS)
    rules_random_move(rules, &position, &(Random){g_rand_int(random)}, &verdict.move);
  g_assert_true(rules_check_move(rules, &position, &verdict.move, NULL));
  rules_play(rules, &position, &verdict.move);
  g_assert_cmpint(solver_outcome(solver, &position), ==, -verdict.outcome);
}

static void check_sum(const char *const names[N_GAMES], guint max_take, GRand *random) {
  g_autofree char *name = g_strjoin("+", names[0], names[1], names[2], NULL);
  g_autofree char *nim = g_strdup_printf("subtract:1-%u", max_take > 0 ? max_take : 10);
  g_test_message("%s", name);
  for (int misere = 0; misere < 2; misere++) {
    g_auto(Rules) rules;
    rules_init(&rules);
    g_assert_true(rules_set_name(&rules, word_of(name), NULL));
    rules.misere = misere;
    rules.max_take = max_take;
    g_autoptr(Solver) solver = solver_new(&rules);
    g_autoptr(GHashTable) outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    BruteForce brute = {.misere = misere, .outcomes = outcomes};
    for (int i = 0; i < N_GAMES; i++)
      brute.games[i] = oracle_new(g_str_equal(names[i], "nim") ? nim : names[i], FALSE);
    for (int i = 0; i < 60; i++)
      check_random_position(solver, &brute, random);
    for (int i = 0; i < N_GAMES; i++)
      oracle_free(brute.games[i]);
  }
}

static void test_sums_agree_with_brute_force(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1935);
  check_sum((const char *[]){"nim", "0.77", "grundy"}, 0, random);
  check_sum((const char *[]){"lasker", "nim", "0.137"}, 2, random);
  check_sum((const char *[]){"halving", "divisors", "subtract:primes"}, 0, random);
  for (guint i = 0; i < 10; i++) {
    g_autofree char *first = oracle_random_rules(random), *second = oracle_random_rules(random);
    check_sum((const char *[]){first, second, "nim"}, i % 4, random);
  }
}

static void assert_reads_as(const char *name, const char *text, const char *expected) {
  g_auto(Rules) rules;
  rules_init(&rules);
  g_auto(Position) position = {0};
  g_autoptr(GError) error = NULL;
  g_autoptr(GString) out = g_string_new(NULL);
  if (rules_set_name(&rules, word_of(name), &error) &&
      notation_parse_position(&rules, &position, text, &error)) {
    g_string_append_printf(out, "%s ", rules.name);
    position_write(&position, out);
  } else {
    text_append(out, error->message);
  }
  if (!g_pattern_match_simple(expected, out->str))
    g_assert_cmpstr(out->str, ==, expected);
}

static void test_heaps_keep_their_games(void) {
  assert_reads_as("nim+kayles", "3 7", "nim+kayles 3@1/7@2 p1");
  assert_reads_as("nim+kayles", "(7@2, 100@2, 3@1) p2", "nim+kayles 7@2/100@2/3@1 p2");
  assert_reads_as("nim+kayles", "3/7 moves b1b2 c2", "nim+kayles 3@1/4@2/0@2 p1");
  assert_reads_as("Nim + Grundy's game", "startpos", "nim+grundy 5@1/17@2 p1");
}

static void test_bad_input_names_the_cause(void) {
  assert_reads_as("nim+fibonacci", "1 2", "*fibonacci cannot be part of a sum*");
  assert_reads_as("nim+", "1", "*a game on each side*");
  assert_reads_as("+++++++++++++++++", "1", "*at most 16 games*");
  assert_reads_as("nim+kayles", "1 2 3", "*give 2 heaps, or mark each*");
  assert_reads_as("nim+kayles", "1@1/2", "either every heap is marked*");
  assert_reads_as("nim+kayles", "1/2@1", "either every heap is marked*");
  assert_reads_as("nim+kayles", "1@3", "*only 2 games");
  assert_reads_as("nim+kayles", "1@0", "the game after @ must be*");
  assert_reads_as("nim+kayles", "3 7 moves b3", "*heap b follows kayles: *");
  assert_reads_as("nim", "1@1", "*only in a sum*");
}

static void test_huge_heaps(void) {
  g_autoptr(Solver) solver = solver_for("nim+kayles+lasker+grundy", FALSE);
  const Rules *rules = solver_rules(solver);
  g_auto(Position) position = {0};
  g_autoptr(GString) moves = g_string_new(NULL);
  /* Kayles repeats with period 12, in which a large heap of 12k has the value 4. */
  notation_parse_position(rules, &position, "1000000000000@1/12000000000000000000@2", NULL);
  g_assert_true(solver_write_winning_moves(solver, &position, moves));
  g_assert_cmpstr(moves->str, ==, "a999999999996");

  notation_parse_position(rules, &position, "18446744073709551615@1/18446744073709551615@3", NULL);
  Verdict verdict;
  choice_make(solver, &position, LENGTHS_OF_ENDINGS, &verdict);
  g_assert_cmpint(verdict.outcome, ==, OUTCOME_WIN);
  rules_play(rules, &position, &verdict.move);
  g_assert_cmpint(solver_outcome(solver, &position), ==, OUTCOME_LOSS);

  notation_parse_position(rules, &position, "5@1/1000000000000@4", NULL);
  effort_begin(solver_effort(solver), 10000, EFFORT_UNLIMITED);
  choice_make(solver, &position, LENGTHS_OF_ENDINGS, &verdict);
  g_assert_cmpint(verdict.outcome, ==, OUTCOME_UNKNOWN);
  g_assert_true(rules_check_move(rules, &position, &verdict.move, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sums/sums-agree-with-brute-force", test_sums_agree_with_brute_force);
  g_test_add_func("/sums/heaps-keep-their-games", test_heaps_keep_their_games);
  g_test_add_func("/sums/bad-input-names-the-cause", test_bad_input_names_the_cause);
  g_test_add_func("/sums/huge-heaps-are-exact-or-unknown", test_huge_heaps);
  return g_test_run();
}
