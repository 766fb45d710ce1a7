/* Decides whether stored games belong to the tournament that the command line describes, and learns
 * from them how that tournament has grown.
 *
 * A game's Digests tag shows that the conditions and its two entrants are unchanged, so an entrant
 * that has no stored game may change freely. A game without that tag has only the tournament's ID,
 * which does not show what has changed, so none of the entrants that it covers may. */
#pragma once

#include "match/config/plan.h"
#include "pgn/parser.h"

typedef struct {
  Plan *plan;               /* Borrowed. */
  const gboolean *replayed; /* For each entrant, whether it may have changed; or NULL. Borrowed. */
  char *tournament_id;      /* That of the games so far, or NULL before the first. */
  Schedule latest;          /* The schedule with the most entrants so far. */
  Schedule current;         /* That of the game being checked. */
  guint64 n_confirmed;      /* The ID is that of this many of our entrants; 0 if none is known. */
} ResumeCheck;

void resume_check_init(ResumeCheck *check, Plan *plan, const gboolean *replayed);
void resume_check_clear(ResumeCheck *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ResumeCheck, resume_check_clear)

/* Checks that a stored game is intact and is one that this run would play, and finds it in the
 * schedule. The error message is a predicate, such as "is damaged"; the caller puts the game's
 * place in the file before it. */
gboolean resume_check_game(ResumeCheck *check, const PgnGame *game, ScheduledGame *scheduled,
                           GError **error);

/* Whether the Digests and Tournament tags, as far as a torn game has them, are this tournament's.
 */
gboolean resume_check_torn_game(const ResumeCheck *check, const Record *record);

/* Call this after the last game. It makes the plan continue the stored tournament. */
void resume_check_finish(const ResumeCheck *check);
