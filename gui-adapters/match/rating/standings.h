/* The results so far. A live match and a report both feed it records, so they agree. Its memory
 * grows with the engines and with the pairs still half played, not with the games. */
#pragma once

#include "match/rating/stats.h"
#include "pgn/record.h"
#include "solve/grade.h"

typedef struct {
  double size;    /* 0 if there is none */
  char *position; /* in written form */
  char *played, *right;
  Rules rules;
} Mistake;

typedef struct {
  char *name;
  char *shown; /* the name, safe to print */
  guint rank;  /* once sorted: from 1, and the same for equal scores */
  guint64 wins, losses;
  guint64 forfeits[N_TERMINATIONS];
  char *first_forfeit;
  guint64 won_positions, kept_wins;
  Mistake smallest_mistake;
  GHashTable *pairings; /* by the opponent */
} Player;

/* The numbers are those of `first`, whose name sorts first. */
typedef struct {
  Player *first, *second;
  gboolean second_leads; /* it was entered first, so an SPRT and a headline are about it */
  guint64 wins, losses;
  Pairs pairs;
} Pairing;

typedef struct {
  GHashTable *by_name;
  GPtrArray *players, *pairings;
  GHashTable *halves;
  guint64 n_games;
} Standings;

void standings_init(Standings *standings);
void standings_clear(Standings *standings);

/* NULL if it has not played. */
Player *standings_find(const Standings *standings, const char *name);

/* Counts a result. FALSE unless it names two different engines and a winner. */
gboolean standings_add_result(Standings *standings, const Record *record);

/* Counts the moves of a game whose result has been added, and which `grader` has run. */
void standings_add_moves(Standings *standings, const Record *record, const History *history,
                         Grader *grader);

/* Puts the best score first, and pairings in the order of their names. */
void standings_sort(Standings *standings);

/* The test of the leading engine against the other. Undecided unless there are just two. */
SprtState standings_sprt(const Standings *standings, const Sprt *sprt);

guint64 player_forfeits(const Player *player);

/* These are NaN where there is nothing to divide by. */
double player_score(const Player *player);
double player_accuracy(const Player *player);

/* The same pairing, seen from the engine that leads it. */
Pairing pairing_from_leader(const Pairing *pairing);
