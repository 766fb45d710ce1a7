/* Which games of our own tournaments have been seen, at about a bit a game. */
#pragma once

#include "pgn/record.h"

typedef struct {
  GHashTable *tournaments; /* by identity */
} Census;

void census_init(Census *census);
void census_clear(Census *census);

/* FALSE if it has been seen before. A game from another manager is always new. */
gboolean census_add(Census *census, const Record *record);

/* Games count from 1 here, as in the Game tag. */
gboolean census_has(const Census *census, const char *identity, guint64 game);

/* Games from other managers count as one tournament. */
guint census_count_tournaments(const Census *census);

/* Whether every game seen is of this tournament, dealt into this many shards. */
gboolean census_holds_only(const Census *census, const char *identity, guint64 n_shards);

/* Appends a line about missing games, and one about missing shards, where there are any. */
void census_write_missing(const Census *census, GString *out);
