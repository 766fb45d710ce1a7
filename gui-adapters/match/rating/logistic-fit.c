/* Strengths here are log-odds, so that a lead of d wins with probability 1 / (1 + e^-d).
 *
 * The log-likelihood is concave, and Newton's method finds its maximum. Only differences of
 * strength matter, so the last player is held at 0 until the end, which makes the information
 * matrix (the negated second derivatives) of the other players invertible. */
#include "match/rating/logistic-fit.h"

#include <math.h>

#define ELO_PER_LOG_ODDS (400 / G_LN10)
/* Newton's method doubles its correct digits, so after a step this small the error is far less. */
#define LAST_STEP 1e-6
#define MAX_STEPS 200

typedef struct {
  gsize n; /* The number of players. */
  const Encounter *encounters;
  guint n_encounters;
  double *strengths;
  double *matrix; /* n by n. Only the diagonal and what lies to its right are used. */
} Fit;

static double win_probability(const double *strengths, const Encounter *encounter) {
  return 1 / (1 + exp(strengths[encounter->second] - strengths[encounter->first]));
}

static double first_wins(const Encounter *encounter) {
  return encounter->games_each * (encounter->count[PAIR_WON] + encounter->count[PAIR_SPLIT] / 2);
}

static double first_losses(const Encounter *encounter) {
  return encounter->games_each * (encounter->count[PAIR_LOST] + encounter->count[PAIR_SPLIT] / 2);
}

static double log_likelihood(const Fit *fit, const double *strengths) {
  double sum = 0;
  for (guint i = 0; i < fit->n_encounters; i++) {
    const Encounter *encounter = &fit->encounters[i];
    double lead = strengths[encounter->first] - strengths[encounter->second];
    /* This form of the logarithm of the likelier result cannot overflow. */
    double likelier = -log1p(exp(-fabs(lead)));
    sum += first_wins(encounter) * (likelier + MIN(lead, 0)) +
           first_losses(encounter) * (likelier - MAX(lead, 0));
  }
  return sum;
}

/* Sets the information matrix and the gradient for the present strengths. */
static void differentiate(Fit *fit, double *gradient) {
  gsize n = fit->n;
  memset(fit->matrix, 0, n * n * sizeof(double));
  memset(gradient, 0, n * sizeof(double));
  for (guint i = 0; i < fit->n_encounters; i++) {
    const Encounter *encounter = &fit->encounters[i];
    gsize a = encounter->first, b = encounter->second;
    double p = win_probability(fit->strengths, encounter);
    double surplus = first_wins(encounter) * (1 - p) - first_losses(encounter) * p;
    double information = (first_wins(encounter) + first_losses(encounter)) * p * (1 - p);
    gradient[a] += surplus;
    gradient[b] -= surplus;
    fit->matrix[a * n + a] += information;
    fit->matrix[b * n + b] += information;
    fit->matrix[MIN(a, b) * n + MAX(a, b)] -= information;
  }
}

/* Skipping a factor of 0 is what makes a sparse tournament quick. */
static void subtract_multiple(double *restrict row, double factor, const double *restrict other,
                              gsize length) {
  if (factor != 0)
    for (gsize i = 0; i < length; i++)
      row[i] -= factor * other[i];
}

/* Gaussian elimination. The matrix is symmetric and positive definite, so it needs no pivoting. */
static void eliminate(Fit *fit) {
  gsize n = fit->n;
  for (gsize i = 0; i + 1 < n; i++) {
    const double *pivot_row = &fit->matrix[i * n];
    for (gsize j = i + 1; j + 1 < n; j++)
      subtract_multiple(&fit->matrix[j * n + j], pivot_row[j] / pivot_row[i], &pivot_row[j], n - j);
  }
}

/* After eliminate(), solves for each column of `sides`, which is n by `width`, in place. */
static void solve(const Fit *fit, double *sides, gsize width) {
  gsize n = fit->n;
  for (gsize i = 0; i + 1 < n; i++)
    for (gsize j = i + 1; j + 1 < n; j++)
      subtract_multiple(&sides[j * width], fit->matrix[i * n + j] / fit->matrix[i * n + i],
                        &sides[i * width], width);
  memset(&sides[(n - 1) * width], 0, width * sizeof(double));
  for (gsize i = n - 1; i-- > 0;) {
    for (gsize j = i + 1; j + 1 < n; j++)
      subtract_multiple(&sides[i * width], fit->matrix[i * n + j], &sides[j * width], width);
    for (gsize column = 0; column < width; column++)
      sides[i * width + column] /= fit->matrix[i * n + i];
  }
}

/* Moves the strengths by `step`, halved until it does not overshoot. Returns the largest change. */
static double take_step(Fit *fit, const double *step) {
  g_autofree double *moved = g_new0(double, fit->n);
  double before = log_likelihood(fit, fit->strengths), scale = 2, largest;
  do {
    scale /= 2;
    largest = 0;
    for (gsize i = 0; i < fit->n; i++) {
      moved[i] = fit->strengths[i] + scale * step[i];
      largest = MAX(largest, fabs(scale * step[i]));
    }
  } while (largest > LAST_STEP && log_likelihood(fit, moved) < before);
  memcpy(fit->strengths, moved, fit->n * sizeof(double));
  return largest;
}

/* Leaves the matrix eliminated, for the errors. */
static void maximize(Fit *fit) {
  g_autofree double *step = g_new(double, fit->n);
  for (guint i = 0; i < MAX_STEPS; i++) {
    differentiate(fit, step);
    eliminate(fit);
    solve(fit, step, 1);
    if (take_step(fit, step) <= LAST_STEP)
      return;
  }
}

/* The variance of the encounter's number of wins, as its samples show it. The model's own variance
 * would be too large, because the two games of a pair tend to have opposite results. */
static double observed_variance(const Fit *fit, const Encounter *encounter) {
  double p = win_probability(fit->strengths, encounter), sum = 0;
  for (PairResult result = 0; result < N_PAIR_RESULTS; result++)
    sum += encounter->count[result] * pow(encounter->games_each * (result / 2.0 - p), 2);
  return sum;
}

/* Returns the variance of each strength less the mean strength, by the sandwich estimator.
 * If a wins one more game against b, player k's figure moves by influence[a][k] - influence[b][k].
 * Encounters are taken as independent, so their variances, scaled by that squared, add up. */
static double *estimate_variances(const Fit *fit) {
  gsize n = fit->n;
  g_autofree double *influence = g_new(double, n *n);
  for (gsize a = 0; a < n; a++)
    for (gsize k = 0; k < n; k++)
      influence[a * n + k] = (a == k) - 1 / (double)n;
  solve(fit, influence, n);
  double *variances = g_new0(double, n);
  for (guint i = 0; i < fit->n_encounters; i++) {
    const Encounter *encounter = &fit->encounters[i];
    const double *a = &influence[encounter->first * n], *b = &influence[encounter->second * n];
    double variance = observed_variance(fit, encounter);
    for (gsize k = 0; k < n; k++)
      variances[k] += variance * (a[k] - b[k]) * (a[k] - b[k]);
  }
  return variances;
}

FittedElo *logistic_fit(guint n_players, const Encounter *encounters, guint n_encounters) {
  g_autofree double *strengths = g_new0(double, n_players);
  g_autofree double *matrix = g_new(double, (gsize)n_players *n_players);
  Fit fit = {n_players, encounters, n_encounters, strengths, matrix};
  maximize(&fit);
  g_autofree double *variances = estimate_variances(&fit);
  double mean = 0;
  for (guint i = 0; i < n_players; i++)
    mean += strengths[i] / n_players;
  FittedElo *ratings = g_new(FittedElo, n_players);
  for (guint i = 0; i < n_players; i++) {
    double deviation = sqrt(variances[i]);
    ratings[i] = (FittedElo){(strengths[i] - mean) * ELO_PER_LOG_ODDS,
                             deviation > LAST_STEP ? Z_95 * deviation * ELO_PER_LOG_ODDS : NAN};
  }
  return ratings;
}
