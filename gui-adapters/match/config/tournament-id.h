/* A tournament's ID is a digest of what decides its games: the rules, the entrants, the pairings
 * and the openings. The number of rounds is left out, so that a tournament can be extended.
 *
 * Every stored game carries the ID in its Tournament tag, and a file can be resumed only if the IDs
 * match. Any change to the digest, or to the openings that a seed gives, would therefore make the
 * files that users already have impossible to resume. So a new setting enters the digest only when
 * it is used. */
#pragma once

#include "match/config/config.h"

/* Returns 16 hexadecimal digits, which the caller frees. `book` holds the openings as text, in
 * playing order. */
char *tournament_id_compute(const Config *config, guint n_pairings, const GPtrArray *book);
