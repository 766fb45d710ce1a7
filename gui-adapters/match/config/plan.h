/* Which games a tournament consists of. They are numbered from 0, by round, then pairing, then
 * side, and each depends on the configuration and its number alone. That is what lets a run be
 * resumed, extended or shared out. */
#pragma once

#include "match/config/config.h"
#include "solve/solver.h"

typedef struct {
  const Config *config;
  GArray *pairings; /* of two indices into the entrants */
  GPtrArray *book;  /* of positions in written form, in the order of play; empty if none */
  char *identity;   /* a digest of all that decides the games, apart from how many rounds */
  Solver *solver;
  Position opening;
  guint64 opening_round;
} Plan;

typedef struct {
  guint64 number, round; /* the round from 1 */
  guint players[2];      /* by Side */
} Fixture;

/* Reads the book. Clear the plan whatever comes of it. */
gboolean plan_init(Plan *plan, const Config *config, GError **error);
void plan_clear(Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

guint64 plan_games_per_round(const Plan *plan);

/* Of the whole tournament, and of this run's shard. */
guint64 plan_total(const Plan *plan);
guint64 plan_share(const Plan *plan);

/* The first game of this shard from number `from` on. FALSE if there is none. */
gboolean plan_find(const Plan *plan, guint64 from, Fixture *fixture);

/* Valid until the next call. */
const Position *plan_opening(Plan *plan, guint64 round);
