/* A tournament's ID is a digest of what decides its games: the rules, the entrants, the pairings
 * and the openings. The number of rounds is left out, so that a tournament can be extended.
 *
 * Every stored game carries the ID in its Tournament tag. A tournament keeps the ID that it began
 * with through late entries and replays, so a game also has a Digests tag, for the conditions and
 * for each of its entrants. A file can be resumed only if these match. Any change to a digest, or
 * to the order that a seed gives a book, would therefore make the files that users already have
 * impossible to resume. So a new setting enters a digest only when it is used. */
#pragma once

#include "match/config/config.h"

/* These return hexadecimal digits, which the caller frees. */

/* The ID of a tournament of the entrants with these indices. With none, and no pairings, it is a
 * digest of the conditions alone. `book` holds the openings as text, in playing order. */
char *tournament_id_compute(const Config *config, const guint *entrants, guint n_entrants,
                            guint n_pairings, const GPtrArray *book);

/* A digest of what the ID takes from one entrant: its name, command, variables, options and limits.
 */
char *tournament_id_of_entrant(const Entrant *entrant);
