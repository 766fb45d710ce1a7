#include "match/rating/stats.h"

#include <math.h>

/* These figures were computed with fastchess (Disservin/fastchess at 74deac23). The LLRs test elo0
 * against elo1. */
static const struct {
  PairCounts pairs;
  Rating rating;
  double elo0, elo1, llr_normalized, llr_logistic;
} references[] = {
    {{{10, 60, 30}}, {70.44, 42.80, 81.89, 48.15, 0.9996}, 0, 10, 1.207, 1.349},
    {{{25, 50, 25}}, {0.00, 48.46, 0.00, 48.15, 0.5000}, 0, 10, -0.083, -0.083},
    {{{120, 700, 180}}, {20.87, 11.77, 27.08, 15.23, 0.9998}, 0, 20, 5.627, 6.030},
    {{{400, 1300, 300}}, {-17.39, 9.00, -20.84, 10.77, 0.0001}, -5, 5, -6.880, -8.219},
    {{{0, 80, 20}}, {70.44, 28.44, 122.84, 48.15, 1.0000}, 0, 10, 1.755, 2.836},
    {{{3, 990, 7}}, {1.39, 2.15, 9.83, 15.23, 0.8972}, 0, 5, 0.616, -2.859},
    {{{2100, 5500, 2400}}, {10.43, 4.57, 11.00, 4.82, 1.0000}, 0, 2, 3.310, 3.470},
};

/* Each tolerance is just over half of the last digit that the table gives. */
static void test_agree_with_fastchess(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(references); i++) {
    Rating ours = stats_rating(references[i].pairs), theirs = references[i].rating;
    g_assert_cmpfloat_with_epsilon(ours.elo, theirs.elo, 0.006);
    g_assert_cmpfloat_with_epsilon(ours.elo_error, theirs.elo_error, 0.006);
    g_assert_cmpfloat_with_epsilon(ours.nelo, theirs.nelo, 0.006);
    g_assert_cmpfloat_with_epsilon(ours.nelo_error, theirs.nelo_error, 0.006);
    g_assert_cmpfloat_with_epsilon(ours.los, theirs.los, 0.00006);
    Sprt sprt = {.enabled = TRUE,
                 .elo0 = references[i].elo0,
                 .elo1 = references[i].elo1,
                 .alpha = 0.05,
                 .beta = 0.05};
    SprtState state = stats_sprt(&sprt, references[i].pairs);
    g_assert_cmpfloat_with_epsilon(state.llr, references[i].llr_normalized, 0.0006);
    g_assert_cmpfloat_with_epsilon(state.upper, 2.94, 0.006);
    g_assert_cmpfloat_with_epsilon(state.lower, -2.94, 0.006);
    sprt.logistic = TRUE;
    g_assert_cmpfloat_with_epsilon(stats_sprt(&sprt, references[i].pairs).llr,
                                   references[i].llr_logistic, 0.0006);
  }
}

static void test_one_sided_results_are_decided(void) {
  Sprt sprt = {.enabled = TRUE, .elo0 = 0, .elo1 = 20, .alpha = 0.05, .beta = 0.05};
  g_assert_cmpint(stats_sprt(&sprt, (PairCounts){{0, 0, 500}}).decision, ==, SPRT_H1);
  g_assert_cmpint(stats_sprt(&sprt, (PairCounts){{500, 0, 0}}).decision, ==, SPRT_H0);
  g_assert_cmpint(stats_sprt(&sprt, (PairCounts){{0, 5000, 0}}).decision, ==, SPRT_H0);
  g_assert_cmpint(stats_sprt(&sprt, (PairCounts){{0, 0, 1}}).decision, ==, SPRT_UNDECIDED);
  g_assert_true(isnan(stats_rating((PairCounts){{0, 0, 9}}).elo));
  g_assert_cmpfloat(stats_rating((PairCounts){{0, 9, 0}}).elo, ==, 0);
}

/* The figures follow by hand from a score of 0.6 with a variance of 0.24 in 100 games. */
static void test_single_games(void) {
  Rating rating = stats_rating_of_games(60, 40);
  g_assert_cmpfloat_with_epsilon(rating.elo, 70.44, 0.006);
  g_assert_cmpfloat_with_epsilon(rating.elo_error, 70.57, 0.006);
  g_assert_cmpfloat_with_epsilon(rating.nelo, 70.92, 0.006);
  g_assert_cmpfloat_with_epsilon(rating.nelo_error, 68.10, 0.006);
  g_assert_cmpfloat_with_epsilon(rating.los, 0.9794, 0.00006);
  /* Under either model, H1 is that the chance of a win is 0.6. */
  double llr = 60 * log(0.6 / 0.5) + 40 * log(0.4 / 0.5);
  Sprt sprt = {.enabled = TRUE, .elo1 = 70.92, .alpha = 0.05, .beta = 0.05};
  g_assert_cmpfloat_with_epsilon(stats_sprt_of_games(&sprt, 60, 40).llr, llr, 0.001);
  sprt.logistic = TRUE;
  sprt.elo1 = 70.44;
  g_assert_cmpfloat_with_epsilon(stats_sprt_of_games(&sprt, 60, 40).llr, llr, 0.001);
  g_assert_true(isnan(stats_sprt_of_games(&sprt, 0, 0).llr));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/stats/agree-with-fastchess", test_agree_with_fastchess);
  g_test_add_func("/stats/one-sided-results-are-decided", test_one_sided_results_are_decided);
  g_test_add_func("/stats/single-games-are-rated-as-a-binomial", test_single_games);
  return g_test_run();
}
