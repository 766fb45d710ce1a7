/* Elo ratings and the sequential probability ratio test (SPRT), from pairs or from single games.
 *
 * A pair is two games from the same opening with the sides swapped, which cancels the luck of the
 * opening. Nim has no draws, so a pair scores 0, 1/2 or 1. A figure that cannot be computed from
 * the results so far is NaN. */
#pragma once

#include <glib.h>

/* 95% of a normal distribution lies within this many deviations of its mean. */
#define Z_95 1.959963984540054

/* Each value is the number of the pair's games that were won. */
typedef enum { PAIR_LOST, PAIR_SPLIT, PAIR_WON, N_PAIR_RESULTS } PairResult;

typedef struct {
  guint64 count[N_PAIR_RESULTS];
} PairCounts;

static inline guint64 pair_counts_total(PairCounts pairs) {
  return pairs.count[PAIR_LOST] + pairs.count[PAIR_SPLIT] + pairs.count[PAIR_WON];
}

/* How much stronger an entrant is than its opponent. Each error is half of the 95% interval. */
typedef struct {
  double elo, elo_error;
  double nelo, nelo_error; /* Normalized Elo: the lead in score, relative to its deviation. */
  double los;              /* Likelihood of superiority, from 0 to 1. */
} Rating;

Rating stats_rating(PairCounts pairs);
Rating stats_rating_of_games(guint64 wins, guint64 losses);

/* A test of the hypothesis H0, that the difference in strength is `elo0`, against H1, that it is
 * `elo1`. */
typedef struct {
  gboolean enabled;
  gboolean logistic; /* The hypotheses are in ordinary Elo, not in normalized Elo. */
  double elo0, elo1;
  double alpha, beta; /* The chances of wrongly accepting H1 and H0, respectively. */
  const char *engine; /* The name of the entrant to test, or NULL for the one entered first. */
} Sprt;

typedef enum { SPRT_UNDECIDED, SPRT_H0, SPRT_H1 } SprtDecision;

typedef struct {
  double llr;          /* The log-likelihood ratio of H1 to H0. */
  double lower, upper; /* H0 is accepted when the LLR reaches `lower`, and H1 at `upper`. */
  SprtDecision decision;
} SprtState;

/* If the test is not enabled or there are no results, the LLR is NaN and the test is undecided. */
SprtState stats_sprt(const Sprt *sprt, PairCounts pairs);
SprtState stats_sprt_of_games(const Sprt *sprt, guint64 wins, guint64 losses);

/* "normalized" or "logistic", as -sprt names the model. */
static inline const char *sprt_model_name(const Sprt *sprt) {
  return sprt->logistic ? "logistic" : "normalized";
}
