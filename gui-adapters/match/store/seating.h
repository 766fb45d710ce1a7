/* Gives the listed entrants their seats in a stored tournament.
 *
 * A schedule numbers its games by seats, so an entrant keeps the seat that its games show, wherever
 * the list now has it. A newcomer takes a seat that has no games, or else a new one. A seat whose
 * entrant is no longer listed is vacant: its games stay, and it gets no more.
 *
 * A game's Digests tag shows that its two entrants are unchanged, so an entrant that has no stored
 * game may change freely. A game without that tag has only the tournament's ID, which does not show
 * what has changed, so none of the entrants that it covers may. */
#pragma once

#include "match/store/resume-check.h"

typedef struct {
  const ResumeCheck *stored; /* Borrowed. It has seen every game. */
  gboolean *replayed;        /* For each of MAX_ENTRANTS seats, whether its games go. Borrowed. */
  GArray *seats;             /* As in a Plan. */
} Seating;

/* Seats the entrants. Then call seating_check before anything relies on the result. */
void seating_init(Seating *seating, const ResumeCheck *stored, gboolean *replayed);
void seating_clear(Seating *seating);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Seating, seating_clear)

/* Marks the seats that -replay names, and fails if any other has changed its line or its files. */
gboolean seating_check(Seating *seating, GError **error);

/* Makes the plan continue the stored tournament, and notes who has been withdrawn. */
void seating_apply(const Seating *seating);
