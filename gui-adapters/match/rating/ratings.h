/* Gives each entrant in the standings an Elo rating, or the reason why it has none.
 *
 * The gap between two entrants has a finite estimate only if a chain of wins leads from each to the
 * other. Entrants that are so linked form a group, and ratings from different groups could not be
 * compared. Only the largest group is therefore rated, from the games within it. A group from
 * which a chain of wins leads to the rated one gets floors, and one below it ceilings. */
#pragma once

#include "match/rating/standings.h"

/* Sets the members of each entrant that begin with `elo`. standings_sort calls this. Of two
 * groups of the same size, the one whose entrant comes first in the standings is rated. */
void ratings_compute(Standings *standings);

/* Why an entrant has no rating, in words such as "won every rated game". NULL for ELO_RATED. */
const char *elo_status_reason(EloStatus status);
