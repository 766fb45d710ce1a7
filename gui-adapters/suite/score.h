/* Adds up the results of a suite, in a fixed amount of memory. The order in which they are added
 * makes no difference, apart from rounding. */
#pragma once

#include "game/size-band.h"
#include "suite/question.h"

#define MAX_MISTAKES 10

typedef struct {
  guint64 counts[N_RESULTS];
  double chance_sum; /* Over the graded positions. NAN if some position's chance is not known. */
} Tally;

/* Start from {0}. */
typedef struct {
  Tally total, by_size[N_SIZE_BANDS];
  guint64 n_lost, n_over, n_unproven; /* The positions that were not asked. */
  GQueue mistakes; /* Of Question: the smallest, in ascending order, with no position twice. */
} Score;

void score_clear(Score *score);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Score, score_clear)

/* Takes over a question that has its result. */
void score_add(Score *score, Question *question);

guint64 tally_graded(const Tally *tally);

/* These are NAN if nothing was graded. The chance is a uniformly random player's expected accuracy,
 * and is also NAN if it is not known. */
double tally_accuracy(const Tally *tally);
double tally_chance(const Tally *tally);

/* Wilson's 95% interval for the accuracy. Something must have been graded. */
typedef struct {
  double low, high;
} Interval;
Interval tally_interval(const Tally *tally);
