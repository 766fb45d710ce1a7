/* Remembers which games of our own tournaments have been loaded, using about one bit for each. This
 * is how duplicates are dropped, missing games are named, and a resumed match knows what to play.
 */
#pragma once

#include "match/rating/skipped.h"
#include "pgn/record.h"

typedef struct {
  GHashTable *tournaments; /* By tournament ID. Games from other managers have the empty ID. */
} SeenGames;

void seen_games_init(SeenGames *seen_games);
void seen_games_clear(SeenGames *seen_games);

/* Marks the game as seen. Returns FALSE if it had been seen before. A game from another manager has
 * no number, so it always counts as new. */
gboolean seen_games_add(SeenGames *seen_games, const Record *record);

/* Whether a game has been seen. `game` counts from 1, as the Game tag does. */
gboolean seen_games_has(const SeenGames *seen_games, const char *tournament_id, guint64 game);

/* The number of tournaments seen. All games from other managers count as one tournament. */
guint seen_games_count_tournaments(const SeenGames *seen_games);

/* Whether a game from another manager has been seen. */
gboolean seen_games_has_foreign(const SeenGames *seen_games);

/* Whether every game seen is from this tournament and, if it was played in shards, there were
 * `n_shards` of them. A tournament with late entrants does not count. This is TRUE if no game has
 * been seen. */
gboolean seen_games_holds_only(const SeenGames *seen_games, const char *tournament_id,
                               guint64 n_shards);

/* For each tournament that lacks games, appends a line that lists them, another if whole
 * shards are missing, and one that names the entrants. */
void seen_games_write_missing(const SeenGames *seen_games, const Skipped *skipped, GString *out);
