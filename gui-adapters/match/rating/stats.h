/* Ratings from pairs of games. A pair cancels the luck of its opening, and Nim has no draws, so a
 * pair scores 0, 1/2 or 1. What cannot be computed is NaN. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 count[3]; /* lost both, split, won both */
} Pairs;

/* The errors are half of the 95% interval. */
typedef struct {
  double elo, elo_error, nelo, nelo_error, los;
} Rating;

Rating stats_rating(Pairs pairs);

typedef struct {
  gboolean enabled;
  gboolean logistic; /* the bounds are in Elo, not in normalized Elo */
  double elo0, elo1, alpha, beta;
} Sprt;

typedef enum { SPRT_UNDECIDED, SPRT_H0, SPRT_H1 } Decision;

typedef struct {
  double llr, lower, upper;
  Decision decision;
} SprtState;

SprtState stats_sprt(const Sprt *sprt, Pairs pairs);
