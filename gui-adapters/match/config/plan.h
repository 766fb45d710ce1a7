/* Which games a run plays, and their openings.
 *
 * Each game depends only on the configuration and its number, which schedule.h explains. That is
 * what lets a tournament be resumed, extended with more rounds or entrants, or divided into shards.
 * Shard K of N plays rounds K, K + N, K + 2N and so on. */
#pragma once

#include "match/config/schedule.h"
#include "solve/solver.h"

/* A Plan borrows its config, and owns everything else. */
typedef struct {
  const Config *config;
  Schedule schedule;
  char *schedule_tag;  /* The schedule as text. */
  GPtrArray *book;     /* The openings as text, in playing order. Empty if there is no book. */
  char *tournament_id; /* See tournament-id.h. */
  char *conditions_digest;
  GPtrArray *entrant_digests;
  Solver *solver;        /* Used to generate openings when there is no book. */
  Position opening;      /* The opening that plan_opening last returned, */
  guint64 opening_round; /* and its round, or 0. */
} Plan;

/* Makes the schedule, reading the opening book if there is one. Call plan_clear afterwards even if
 * this fails. `error` must not be NULL. */
gboolean plan_init(Plan *plan, const Config *config, GError **error);
void plan_clear(Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

/* The ID that a new tournament of the first `n_entrants` would have. The caller frees it. */
char *plan_compute_id(const Plan *plan, guint64 n_entrants);

/* Makes the plan continue a stored tournament. Any entrants beyond those of `stored` join late. */
void plan_continue(Plan *plan, const char *tournament_id, const Schedule *stored);

/* Appends the value of a game's Digests tag. */
void plan_write_digests(const Plan *plan, const ScheduledGame *scheduled, GString *out);

guint64 plan_games_per_round(const Plan *plan);

/* The number of games in the whole tournament, over all shards. */
guint64 plan_total_games(const Plan *plan);

/* The number of games in this run's shard, or all of them if the run is not a shard. */
guint64 plan_games_in_shard(const Plan *plan);

/* Finds this shard's first game whose number is at least `from`. Returns FALSE if there is none. */
gboolean plan_next_game(const Plan *plan, guint64 from, ScheduledGame *scheduled);

/* The opening of a round, counted from 1. The position is valid until the next call. */
const Position *plan_opening(Plan *plan, guint64 round);
