/* Fits the logistic model to the results of many players by maximum likelihood: a player that is
 * d Elo stronger wins a game with probability 1 / (1 + 10^(-d/400)). */
#pragma once

#include "match/rating/stats.h"

/* The independent samples of play between two players, which are pairs or single games. */
typedef struct {
  guint first, second;          /* The players, counted from 0. */
  double games_each;            /* 2 if a sample is a pair, and 1 if it is a game. */
  double count[N_PAIR_RESULTS]; /* The samples in which `first` scored 0, 1/2 and 1. */
} Encounter;

typedef struct {
  double elo;
  double error; /* Half of the 95% interval, or NaN if the results show no variance. */
} FittedElo;

/* Returns a new array with the rating of each of two or more players. The ratings average 0.
 * A chain of wins must lead from each player to every other, or no finite maximum exists.
 *
 * Memory grows with the square of the players. Time grows at most with the cube, and with the
 * square if all but the last few players have only a few opponents, as in a gauntlet. */
FittedElo *logistic_fit(guint n_players, const Encounter *encounters, guint n_encounters);
