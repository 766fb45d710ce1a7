#include "match/rating/stats.h"

#include <math.h>

#define Z_95 1.959963984540054
#define NELO_SCALE (800 / G_LN10)
/* Stands in for a count of 0 in the LLR, as in Fishtest and fastchess. */
#define EMPTY_COUNT 0.001

static double elo_of(double score) {
  return score > 0 && score < 1 ? 400 * log10(score / (1 - score)) : NAN;
}

Rating stats_rating(Pairs pairs) {
  double lost = (double)pairs.count[0], split = (double)pairs.count[1];
  double won = (double)pairs.count[2], n = lost + split + won;
  double score = (won + split / 2) / n;
  double variance =
      (lost * pow(score, 2) + split * pow(0.5 - score, 2) + won * pow(1 - score, 2)) / n;
  /* Pairs that all ended alike say nothing of the spread. */
  if (n == 0 || variance == 0)
    return (Rating){elo_of(score), NAN, NAN, NAN, NAN};
  double deviation = sqrt(variance / n);
  return (Rating){
      .elo = elo_of(score),
      .elo_error = (elo_of(score + Z_95 * deviation) - elo_of(score - Z_95 * deviation)) / 2,
      .nelo = (score - 0.5) / sqrt(2 * variance) * NELO_SCALE,
      .nelo_error = Z_95 / sqrt(2 * n) * NELO_SCALE,
      .los = erfc((0.5 - score) / (deviation * G_SQRT2)) / 2,
  };
}

/* The generalized LLR compares the likeliest distribution of pair scores under each hypothesis
 * (Van den Bergh, "Comments on normalized Elo"). With three scores a distribution is two numbers:
 * the chance that a pair is decisive, and the lead of won pairs over lost. A hypothesis fixes the
 * lead as `slope` times a power of that chance, which leaves one concave function to climb. */
typedef struct {
  double slope, power;
} Hypothesis;

static Hypothesis hypothesis_of(const Sprt *sprt, double elo) {
  if (sprt->logistic)
    return (Hypothesis){2 / (1 + pow(10, -elo / 400)) - 1, 0};
  double t = elo / NELO_SCALE * G_SQRT2;
  return (Hypothesis){t / sqrt(1 + t * t), 0.5};
}

static double log_likelihood(const double count[3], Hypothesis hypothesis, double decisive) {
  double lead = hypothesis.slope * pow(decisive, hypothesis.power);
  return count[0] * log((decisive - lead) / 2) + count[1] * log(1 - decisive) +
         count[2] * log((decisive + lead) / 2);
}

static double best_log_likelihood(const double count[3], Hypothesis hypothesis) {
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

SprtState stats_sprt(const Sprt *sprt, Pairs pairs) {
  SprtState state = {NAN, log(sprt->beta / (1 - sprt->alpha)), log((1 - sprt->beta) / sprt->alpha),
                     SPRT_UNDECIDED};
  if (!sprt->enabled || pairs.count[0] + pairs.count[1] + pairs.count[2] == 0)
    return state;
  double count[3];
  for (int i = 0; i < 3; i++)
    count[i] = MAX((double)pairs.count[i], EMPTY_COUNT);
  state.llr = best_log_likelihood(count, hypothesis_of(sprt, sprt->elo1)) -
              best_log_likelihood(count, hypothesis_of(sprt, sprt->elo0));
  if (state.llr >= state.upper || state.llr <= state.lower)
    state.decision = state.llr >= state.upper ? SPRT_H1 : SPRT_H0;
  return state;
}
