/* The ratings of many engines, computed by -report from results that these tests make up. */
#include <math.h>

#include "match/results.h"

/* Appends `count` pairs, in which `one` wins `wins` of the two games. */
static void add_pairs(GString *pgn, const char *one, const char *other, int wins, int count) {
  for (int game = 0; game < 2 * count; game++) {
    gboolean is_white = game % 2 == 0;
    const char *result = (wins > game % 2) == is_white ? "1-0" : "0-1";
    g_string_append_printf(pgn, "[White \"%s\"]\n[Black \"%s\"]\n[Result \"%s\"]\n\n%s\n\n",
                           is_white ? one : other, is_white ? other : one, result, result);
  }
}

static Process *report(const GString *pgn, const char *flags) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "games.pgn", pgn->str);
  return process_run_ok(scratch, "bouton-match -report games.pgn %s", flags);
}

/* The number in a CSV's column, counted from 0, in the row that holds `name`. */
static double cell(const char *csv, const char *name, guint column) {
  g_autofree char *plain = g_strdup_printf(",%s,", name);
  g_autofree char *quoted = g_strdup_printf(",\"%s\",", name);
  g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
  char **line = lines;
  while (*line != NULL && strstr(*line, plain) == NULL && strstr(*line, quoted) == NULL)
    line++;
  g_assert_nonnull(*line);
  g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
  g_assert_cmpuint(g_strv_length(cells), >, column);
  return *cells[column] == '\0' ? NAN : g_ascii_strtod(cells[column], NULL);
}

/* The same for the column with this heading. */
static double figure(const char *csv, const char *name, const char *heading) {
  guint column = 0;
  for (const char *at = csv; !g_str_has_prefix(at, heading); at++) {
    g_assert_cmpint(*at, !=, '\n');
    column += *at == ',';
  }
  return cell(csv, name, column);
}

enum { ELO_COLUMN = 12, ERROR_COLUMN, ORDO_ELO_COLUMN = 2, ORDO_ERROR_COLUMN };

/* The games are independent here, as Ordo's simulation of the errors assumes. */
static void test_agree_with_ordo(void) {
  g_autofree char *ordo = g_find_program_in_path(g_getenv("ORDO") ? g_getenv("ORDO") : "ordo");
  if (ordo == NULL) {
    g_test_skip("Ordo is not on PATH, and ORDO does not name it");
    return;
  }
  static const char *const names[] = {"a", "b", "c", "d", "e", "f"};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) pgn = g_string_new(NULL);
  for (int i = 0; i < 6; i++)
    for (int j = i + 1; j < MIN(6, i + 4); j++)
      for (int pair = 0; pair < 60 + 30 * i; pair++) {
        double chance = 1 / (1 + pow(10, (i - j) * 90.0 / 400));
        int wins = g_rand_double(random) < chance;
        wins += g_rand_double(random) < chance;
        add_pairs(pgn, names[i], names[j], wins, 1);
      }
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, "games.pgn", pgn->str);
  /* Ordo's scale is the lead that wins 76% of the games. */
  run_ok(scratch, "'%s' -q -a 0 -d 0 -z %f -N 2 -s 400 -p games.pgn -c ordo.csv", ordo,
         400 * log10(0.76 / 0.24));
  g_autofree char *theirs = scratch_read(scratch, "ordo.csv");
  g_autoptr(Process) ours = report(pgn, "-csv");
  g_test_message("%s%s", theirs, ours->out);
  for (int i = 0; i < 6; i++) {
    g_assert_cmpfloat_with_epsilon(cell(ours->out, names[i], ELO_COLUMN),
                                   cell(theirs, names[i], ORDO_ELO_COLUMN), 0.1);
    g_assert_cmpfloat_with_epsilon(cell(ours->out, names[i], ERROR_COLUMN) /
                                       cell(theirs, names[i], ORDO_ERROR_COLUMN),
                                   1, 0.15);
  }
}

/* Each of two gaps is 400 log10(0.6 / 0.4) = 70.44. Pair scores have a variance of 0.09, so each
 * gap's error is 1.96 * sqrt(0.09 / 100) / 0.24 * 400 / ln 10 = 42.56. The middle engine lies a
 * third of the gaps' difference from the mean, and an outer one two thirds of one plus a third of
 * the other. */
static void test_errors_follow_pairs(void) {
  g_autoptr(GString) pgn = g_string_new(NULL);
  for (int wins = 0; wins <= 2; wins++) {
    static const int counts[] = {10, 60, 30};
    add_pairs(pgn, "a", "b", wins, counts[wins]);
    add_pairs(pgn, "b", "c", wins, counts[wins]);
  }
  g_autoptr(Process) csv = report(pgn, "-csv");
  assert_standings(csv, "name,elo,elo_error\na,70.4,31.7\nb,0.0,20.1\nc,-70.4,31.7\n");
}

static void test_two_engines_share_their_gap(void) {
  g_autoptr(GString) pgn = g_string_new(NULL);
  add_pairs(pgn, "b", "a", 0, 10);
  add_pairs(pgn, "b", "a", 1, 60);
  add_pairs(pgn, "b", "a", 2, 30);
  g_autoptr(Process) csv = report(pgn, "-csv");
  assert_standings(csv, "name,elo,elo_error\nb,35.2,21.4\na,-35.2,21.4\n");
}

static void test_no_finite_rating_is_invented(void) {
  g_autoptr(GString) pgn = g_string_new(NULL);
  add_pairs(pgn, "a", "b", 1, 3);
  add_pairs(pgn, "b", "c", 1, 3);
  add_pairs(pgn, "top", "a", 2, 1);
  add_pairs(pgn, "c", "bottom", 2, 1);
  add_pairs(pgn, "x", "y", 1, 1);
  g_autoptr(Process) csv = report(pgn, "-csv");
  assert_standings(csv, "name,elo,elo_error\ntop,,\nc,0.0,\nb,0.0,\nx,,\ny,,\na,0.0,\nbottom,,\n");
  g_autoptr(Process) text = report(pgn, "");
  assert_stdout_has(text, "No finite Elo (won every rated game): top\n");
  assert_stdout_has(text, "No finite Elo (lost every rated game): bottom\n");
  assert_stdout_has(text, "No finite Elo (no chain of wins ...): x, y\n");
}

static void test_draws_withhold_every_rating(void) {
  g_autoptr(GString) pgn =
      g_string_new("[White \"c\"]\n[Black \"a\"]\n[Result \"1/2-1/2\"]\n\n1/2-1/2\n\n");
  add_pairs(pgn, "a", "b", 1, 3);
  g_autoptr(Process) csv = report(pgn, "-csv");
  assert_standings(csv, "name,elo\na,\nb,\nc,\n");
  g_autoptr(Process) text = report(pgn, "");
  assert_stdout_has(text, "No engine has an Elo, as there are draws...\n");
}

/* Each link is 400 log10(3) = 190.85, so the ends are 499.5 links from the mean. */
static void test_long_chain(void) {
  g_autoptr(GString) pgn = g_string_new(NULL);
  for (int i = 0; i < 999; i++) {
    g_autofree char *one = g_strdup_printf("e%03d", i), *other = g_strdup_printf("e%03d", i + 1);
    add_pairs(pgn, one, other, 1, 1);
    add_pairs(pgn, one, other, 2, 1);
  }
  g_autoptr(Process) csv = report(pgn, "-csv");
  g_assert_cmpfloat_with_epsilon(cell(csv->out, "e000", ELO_COLUMN), 499.5 * 400 * log10(3), 0.1);
}

/* From 2,2, p1 is lost, and p2 has two won positions. */
static void test_accuracy_shows_its_moves(void) {
  g_autoptr(GString) pgn = g_string_new("[White \"a\"]\n[Black \"b\"]\n[Result \"0-1\"]\n"
                                        "[FEN \"2,2\"]\n\n1. a1 b1 2. a1 b1 0-1\n\n");
  g_autoptr(Process) csv = report(pgn, "-csv");
  assert_standings(csv, "name,accuracy,graded,moves\nb,1,2,2\na,,0,2\n");
}

static void test_a_group_above_or_below_the_rated_ones_is_told_so(void) {
  g_autoptr(GString) pgn = g_string_new(NULL);
  add_pairs(pgn, "a", "b", 1, 3);
  add_pairs(pgn, "b", "c", 1, 3);
  add_pairs(pgn, "top", "peer", 1, 1);
  add_pairs(pgn, "top", "a", 2, 1);
  add_pairs(pgn, "c", "weak", 2, 1);
  add_pairs(pgn, "weak", "weaker", 2, 1);
  g_autoptr(Process) text = report(pgn, "");
  assert_stdout_has(text, "No finite Elo (lost no ... to the rated engines): top, peer\n");
  assert_stdout_has(text, "No finite Elo (won no ... against the rated engines): weak\n");
}

/* Two games are both won half of the time at a lead of 400 log10(1 / (2^(1/2) - 1)) = 153.11, and
 * eight at 400 log10(1 / (2^(1/8) - 1)) = 417.33. */
static void test_bounds_follow_the_formula(void) {
  g_autoptr(GString) pgn = g_string_new(NULL);
  add_pairs(pgn, "top", "a", 2, 4);
  g_autoptr(Process) duel = report(pgn, "");
  assert_stdout_has(duel, "Elo: ... every pair was won; at least +417.3\n");
  g_autoptr(Process) halves = report(pgn, "-csv");
  assert_standings(halves, "name,elo,elo_at_least,elo_at_most\ntop,,208.7,\na,,,-208.7\n");

  add_pairs(pgn, "a", "b", 1, 3);
  add_pairs(pgn, "good", "b", 2, 1);
  add_pairs(pgn, "b", "weak", 2, 1);
  add_pairs(pgn, "weak", "weaker", 2, 4);
  g_autoptr(Process) text = report(pgn, "");
  assert_stdout_has(text, "   1  top ... >+417.3\n   1  good ... >+153.1\n");
  assert_stdout_has(text, "... weaker ... <-570.4\n");
  g_autoptr(Process) json = report(pgn, "-json");
  assert_stdout_has(json, "...\"elo_at_least\" : 417.3...");
  assert_stdout_has(json, "...\"elo_at_most\" : -570.4...");
}

/* In a round robin of tiers, each of which wins every game against those below it, the figures fall
 * down the table, and each tier's results against the middle and all between have a chance of 1/2.
 */
static void test_bounds_make_the_results_even_odds(void) {
  static const int tiers[] = {-2, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2};
  enum { N = G_N_ELEMENTS(tiers), N_PAIRS = 5 };
  static const char *const names[N] = {"k", "j", "i", "h", "g", "f", "e", "d", "c", "b", "a"};
  g_autoptr(GString) pgn = g_string_new(NULL);
  for (int i = 0; i < N; i++)
    for (int j = i + 1; j < N; j++) {
      int n_split = tiers[i] == tiers[j] ? 3 : 0;
      add_pairs(pgn, names[i], names[j], 1, n_split);
      add_pairs(pgn, names[i], names[j], 2, N_PAIRS - n_split);
    }
  g_autoptr(Process) csv = report(pgn, "-csv");
  double elos[N], chances[5] = {1, 1, 0.5, 1, 1};
  for (int i = 0; i < N; i++) {
    static const char *const headings[] = {"elo_at_least", "elo,", "elo_at_most"};
    elos[i] = figure(csv->out, names[i], headings[CLAMP(tiers[i], -1, 1) + 1]);
    g_assert_cmpfloat(cell(csv->out, names[i], 0), ==, i + 1);
    for (int j = 0; j < i; j++) {
      g_assert_cmpfloat(elos[j], >, elos[i]);
      if (tiers[j] != tiers[i] && tiers[j] * tiers[i] >= 0)
        chances[2 + (tiers[j] < 0 ? tiers[j] : tiers[i])] *=
            pow(1 + pow(10, (elos[i] - elos[j]) / 400), -2 * N_PAIRS);
    }
  }
  for (gsize tier = 0; tier < G_N_ELEMENTS(chances); tier++)
    g_assert_cmpfloat_with_epsilon(chances[tier], 0.5, 0.001);
  g_assert_cmpfloat_with_epsilon(elos[1] - elos[2], 400 * log10(7.0 / 3), 0.11);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/ratings/agree-with-ordo", test_agree_with_ordo);
  g_test_add_func("/ratings/errors-are-computed-from-pairs", test_errors_follow_pairs);
  g_test_add_func("/ratings/two-engines-share-their-gap", test_two_engines_share_their_gap);
  g_test_add_func("/ratings/no-finite-rating-is-invented", test_no_finite_rating_is_invented);
  g_test_add_func("/ratings/draws-withhold-every-rating", test_draws_withhold_every_rating);
  g_test_add_func("/ratings/a-chain-of-1000-engines-converges", test_long_chain);
  g_test_add_func("/ratings/accuracy-shows-its-moves", test_accuracy_shows_its_moves);
  g_test_add_func("/ratings/a-group-above-or-below-the-rated-ones-is-told-so",
                  test_a_group_above_or_below_the_rated_ones_is_told_so);
  g_test_add_func("/ratings/bounds-follow-the-formula", test_bounds_follow_the_formula);
  g_test_add_func("/ratings/bounds-make-the-results-even-odds",
                  test_bounds_make_the_results_even_odds);
  return g_test_run();
}
