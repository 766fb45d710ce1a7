/* Decides whether stored games belong to the tournament that the command line describes, and learns
 * from them how that tournament has grown, who has played in it, and from which openings. Whether
 * its entrants are still the same is for seating.h to say. */
#pragma once

#include "match/store/versions.h"
#include "pgn/parser.h"

#define NOT_OURS "is not from this tournament: "
#define ALL_THE_SAME                                                                               \
  "the engines, their options and limits, the rules, the openings and the seed must all be the "   \
  "same"

/* What the games say about one seat of the schedule. */
typedef struct {
  char *name;        /* NULL if it has no game. */
  char *digest;      /* From the Digests tag, or NULL if its games have none. */
  gboolean is_mixed; /* Its games have different digests. */
  guint64 line;      /* That of its first game. */
} StoredSeat;

typedef struct {
  Plan *plan;          /* Borrowed. It is given the opening of each stored round. */
  char *tournament_id; /* That of the games so far, or NULL before the first. */
  guint64 first_line;  /* That of the first game. */
  Schedule latest;     /* The last schedule of those with the most entrants so far. */
  Schedule current;    /* That of the game being checked. */
  StoredSeat *seats;   /* There are MAX_ENTRANTS. */
  guint64 n_covered;   /* How many seats the ID alone must vouch for, as games lack Digests. */
  Versions versions;
} ResumeCheck;

void resume_check_init(ResumeCheck *check, Plan *plan);
void resume_check_clear(ResumeCheck *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ResumeCheck, resume_check_clear)

/* Checks that a stored game is intact and is one that this run would play, and finds it in the
 * schedule, with seats for its `entrants`. The error message is a predicate, such as "is damaged";
 * the caller puts the game's place in the file before it. */
gboolean resume_check_game(ResumeCheck *check, const PgnGame *game, ScheduledGame *scheduled,
                           GError **error);

/* Whether the Digests and Tournament tags, as far as a torn game has them, are this tournament's.
 */
gboolean resume_check_torn_game(const ResumeCheck *check, const Record *record);
