/* What stored games say about the files that each entrant is made of.
 *
 * A game's WhiteFiles and BlackFiles tags hold the digests of driver/program-files.h. A run adds no
 * game before it has checked the files, so an entrant's latest digest stands for all before it.
 * Shards cannot check one another, so each has a latest digest of its own, until a run that is no
 * shard has checked them all.
 *
 * A digest can go out of date with no game left to carry the new one: by -keep, or when a bot first
 * writes a file as it exits. The run then appends a line that other readers of PGN ignore:
 *
 *   %Files 'SHARD' 'NAME' 'DIGEST'
 */
#pragma once

#include "match/config/plan.h"
#include "pgn/record.h"

typedef struct {
  GHashTable *by_name; /* Of tables from a Shard tag, which may be empty, to a digest. */
} Versions;

void versions_init(Versions *versions);
void versions_clear(Versions *versions);

/* Give these the games and lines of a file in its order. Any line but %Files is ignored. */
void versions_add_game(Versions *versions, const Record *record);
void versions_add_line(Versions *versions, const char *line);

/* Fails if an entrant's files are not those of its stored games, unless -keep names it. The message
 * lists every such entrant. `is_exempt` is NULL, or marks the entrants to pass over. */
gboolean versions_check_entrants(const Versions *versions, const Plan *plan,
                                 const gboolean *is_exempt, GError **error);

/* Fails if two shards played an entrant with different files, unless -keep names it. */
gboolean versions_check_shards(const Versions *versions, const Config *config, GError **error);

/* Appends a %Files line for each entrant whose stored digest is out of date. */
void versions_write_corrections(const Versions *versions, const Plan *plan, GString *out);
