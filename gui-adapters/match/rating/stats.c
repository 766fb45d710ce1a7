#include "match/rating/stats.h"

#include <math.h>

/* Normalized Elo is this times the lead in score per game, divided by its deviation. */
#define NELO_SCALE (800 / G_LN10)
/* This stands in for a count of 0 in the LLR, as in Fishtest and fastchess. */
#define EMPTY_COUNT 0.001

static double score_to_elo(double score) {
  return score > 0 && score < 1 ? 400 * log10(score / (1 - score)) : NAN;
}

/* Rates `n` samples of `games_each` games, given the mean and the variance of their scores. */
static Rating rate_samples(double n, double games_each, double score, double variance) {
  /* If all samples had the same result, there is no way to estimate the error. */
  if (n == 0 || variance == 0)
    return (Rating){score_to_elo(score), NAN, NAN, NAN, NAN};
  double deviation = sqrt(variance / n);
  return (Rating){
      .elo = score_to_elo(score),
      .elo_error =
          (score_to_elo(score + Z_95 * deviation) - score_to_elo(score - Z_95 * deviation)) / 2,
      .nelo = (score - 0.5) / sqrt(games_each * variance) * NELO_SCALE,
      .nelo_error = Z_95 / sqrt(games_each * n) * NELO_SCALE,
      .los = erfc((0.5 - score) / (deviation * G_SQRT2)) / 2,
  };
}

Rating stats_rating(PairCounts pairs) {
  double lost = (double)pairs.count[PAIR_LOST], split = (double)pairs.count[PAIR_SPLIT];
  double won = (double)pairs.count[PAIR_WON], n = lost + split + won;
  double score = (won + split / 2) / n;
  double variance =
      (lost * pow(score, 2) + split * pow(0.5 - score, 2) + won * pow(1 - score, 2)) / n;
  return rate_samples(n, 2, score, variance);
}

Rating stats_rating_of_games(guint64 wins, guint64 losses) {
  double n = (double)(wins + losses), score = (double)wins / n;
  return rate_samples(n, 1, score, score * (1 - score));
}

/* The generalized LLR compares the likeliest distribution of pair scores under each hypothesis
 * (Van den Bergh, "Comments on normalized Elo").
 *
 * With three possible scores, a distribution is given by two numbers:
 *   decisive = P(won) + P(lost)
 *   lead     = P(won) - P(lost)
 * A hypothesis requires that lead = slope * decisive^power, where the power is 0 for ordinary Elo
 * and 1/2 for normalized Elo. That leaves a concave function of `decisive` alone to maximize. */
typedef struct {
  double slope, power;
} Hypothesis;

static Hypothesis hypothesis_for_elo(const Sprt *sprt, double elo, double games_each) {
  if (sprt->logistic)
    return (Hypothesis){2 / (1 + pow(10, -elo / 400)) - 1, 0};
  double t = elo / NELO_SCALE * sqrt(games_each);
  return (Hypothesis){t / sqrt(1 + t * t), 0.5};
}

static double log_likelihood(const double count[N_PAIR_RESULTS], Hypothesis hypothesis,
                             double decisive) {
  double lead = hypothesis.slope * pow(decisive, hypothesis.power);
  return count[PAIR_LOST] * log((decisive - lead) / 2) + count[PAIR_SPLIT] * log(1 - decisive) +
         count[PAIR_WON] * log((decisive + lead) / 2);
}

/* Finds the maximum by ternary search. `low` starts where `decisive` equals the size of the lead,
 * as anything less would make a probability negative. */
static double max_log_likelihood(const double count[N_PAIR_RESULTS], Hypothesis hypothesis) {
  double low = pow(fabs(hypothesis.slope), 1 / (1 - hypothesis.power)), high = 1;
  while (high - low > 1e-13) {
    double third = (high - low) / 3;
    if (log_likelihood(count, hypothesis, low + third) <
        log_likelihood(count, hypothesis, high - third))
      low += third;
    else
      high -= third;
  }
  return log_likelihood(count, hypothesis, (low + high) / 2);
}

/* An LLR of NaN fails both comparisons, and so leaves the test undecided. */
static SprtState decide(const Sprt *sprt, double llr) {
  SprtState state = {.llr = llr,
                     .lower = log(sprt->beta / (1 - sprt->alpha)),
                     .upper = log((1 - sprt->beta) / sprt->alpha),
                     .decision = SPRT_UNDECIDED};
  if (llr >= state.upper)
    state.decision = SPRT_H1;
  else if (llr <= state.lower)
    state.decision = SPRT_H0;
  return state;
}

SprtState stats_sprt(const Sprt *sprt, PairCounts pairs) {
  if (!sprt->enabled || pair_counts_total(pairs) == 0)
    return decide(sprt, NAN);
  double count[N_PAIR_RESULTS];
  for (PairResult result = 0; result < N_PAIR_RESULTS; result++)
    count[result] = MAX((double)pairs.count[result], EMPTY_COUNT);
  return decide(sprt, max_log_likelihood(count, hypothesis_for_elo(sprt, sprt->elo1, 2)) -
                          max_log_likelihood(count, hypothesis_for_elo(sprt, sprt->elo0, 2)));
}

/* Every single game is decisive, so a hypothesis fixes the lead, and nothing is left to maximize.
 */
SprtState stats_sprt_of_games(const Sprt *sprt, guint64 wins, guint64 losses) {
  if (!sprt->enabled || wins + losses == 0)
    return decide(sprt, NAN);
  double lead0 = hypothesis_for_elo(sprt, sprt->elo0, 1).slope;
  double lead1 = hypothesis_for_elo(sprt, sprt->elo1, 1).slope;
  return decide(sprt, (double)wins * log((1 + lead1) / (1 + lead0)) +
                          (double)losses * log((1 - lead1) / (1 - lead0)));
}
