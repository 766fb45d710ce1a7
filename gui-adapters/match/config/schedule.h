/* The numbering of a tournament's games, which stays the same as the tournament grows.
 *
 * Games are numbered from 0, by round, then by pairing, then by who is p1. More rounds simply
 * continue the count. Late entrants begin a new stage: the newcomers' games in the rounds so far
 * get the next numbers, and any later round has every pairing. With 2 entrants for 2 rounds, then a
 * third, and then a third round, the pairs of games come in this order:
 *
 *   round 1: ab, round 2: ab | round 1: ac bc, round 2: ac bc, round 3: ab ac bc
 *
 * So the numbers never have a gap, and a stored game keeps its own. This is a stored format.
 *
 * Here an entrant is a seat, numbered in order of joining. The Plan knows who is in each. The games
 * of a vacant seat keep their numbers, and are not played. */
#pragma once

#include "match/config/config.h"

/* The size that a tournament had when late entrants joined it. */
typedef struct {
  guint64 n_entrants, rounds;
} Stage;

typedef struct {
  guint64 n_entrants;
  guint64 n_seeds; /* How many entrants play all the others in a gauntlet; 0 in a round robin. */
  guint64 games_per_opening;
  GArray *earlier; /* Of Stage, oldest first. Owned. */
  GArray *vacant;  /* The seats, as guint in rising order, whose entrants were withdrawn. Owned. */
} Schedule;

typedef struct {
  guint64 number;    /* From 0. PGN tags and messages count from 1. */
  guint64 round;     /* From 1. */
  guint entrants[2]; /* For each Side, a seat; or, from a Plan, an index into the config's entrants.
                      */
} ScheduledGame;

void schedule_init(Schedule *schedule);
void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

void schedule_copy(Schedule *to, const Schedule *from);

/* The number of pairings among the first `n_entrants`. */
guint64 schedule_count_pairings(const Schedule *schedule, guint64 n_entrants);

/* How many others an entrant meets, leaving out the vacant seats. */
guint64 schedule_count_opponents(const Schedule *schedule, guint entrant);

gboolean schedule_is_vacant(const Schedule *schedule, guint seat);

/* Every number has a game, as the last stage may have any number of rounds. */
ScheduledGame schedule_find_game(const Schedule *schedule, guint64 number);

/* Whether `later` is `schedule`, or has grown from it by late entries. */
gboolean schedule_leads_to(const Schedule *schedule, const Schedule *later);

/* Appends the value of the Schedule tag, as in "entrants=5 seeds=1 games=2 after=3x50 after=4x50
 * vacant=2".
 */
void schedule_write(const Schedule *schedule, GString *out);

/* Reads that value. Returns FALSE if it is malformed, and `schedule` is then meaningless. */
gboolean schedule_parse(Schedule *schedule, const char *text);
