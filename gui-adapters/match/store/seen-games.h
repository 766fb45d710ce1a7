/* Which games of our own tournaments have been seen, at about a bit a game. */
#pragma once

#include "pgn/record.h"

typedef struct {
  GHashTable *tournaments; /* by identity */
} SeenGames;

void seen_games_init(SeenGames *seen_games);
void seen_games_clear(SeenGames *seen_games);

/* FALSE if it has been seen before. A game from another manager is always new. */
gboolean seen_games_add(SeenGames *seen_games, const Record *record);

/* Games count from 1 here, as in the Game tag. */
gboolean seen_games_has(const SeenGames *seen_games, const char *identity, guint64 game);

/* Games from other managers count as one tournament. */
guint seen_games_count_tournaments(const SeenGames *seen_games);

/* Whether every game seen is of this tournament, dealt into this many shards. */
gboolean seen_games_holds_only(const SeenGames *seen_games, const char *identity, guint64 n_shards);

/* Appends a line about missing games, and one about missing shards, where there are any. */
void seen_games_write_missing(const SeenGames *seen_games, GString *out);
