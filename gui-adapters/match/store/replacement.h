/* Moves some entrants' games from FILE to the end of FILE.replaced, for -replay. We may be killed
 * at any point, so it goes in steps, each of which is on the disk before the next begins:
 *
 *   1. FILE.replaying lists the entrants. While it exists, any -resume does the work again.
 *   2. FILE.next gets the games that stay, and FILE.replaced.next gets FILE.replaced and the rest.
 *   3. FILE.next becomes FILE.
 *   4. FILE.replaced.next becomes FILE.replaced.
 *   5. FILE.replaying is removed.
 *
 * FILE.next is made first, so a FILE.replaced.next without it means that only step 4 is left. No
 * game is played before step 5, so doing the work again finds nothing more to move. */
#pragma once

#include <stdio.h>

#include "journal/journal.h"

typedef enum { GAMES_KEPT, GAMES_REPLACED, N_DESTINATIONS } Destination;

/* The paths may be read. The other fields are private. */
typedef struct {
  Journal *journal; /* FILE. Borrowed. */
  char *list_path;
  char *paths[N_DESTINATIONS], *next_paths[N_DESTINATIONS];
  FILE *streams[N_DESTINATIONS];
  guint64 n_replaced;

  /* The game that has begun, and is copied once its end is known. */
  guint64 offset;
  Destination destination;
} Replacement;

void replacement_init(Replacement *replacement, Journal *journal);
void replacement_clear(Replacement *replacement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replacement, replacement_clear)

/* Reads the text of FILE.replaying, in which each line is an entrant's seat, from 1,
 * and sets those elements of `replayed`. A line without its end does not count. Returns the length
 * of the whole lines. */
gsize replacement_parse_list(const char *list, gboolean *replayed, guint n_entrants);

/* If an earlier run was stopped midway, sets the elements of `replayed` that it had chosen, and
 * takes step 4 if that is due. */
gboolean replacement_recover(Replacement *replacement, gboolean *replayed, guint n_entrants,
                             GError **error);

gboolean replacement_begin(Replacement *replacement, const gboolean *replayed, guint n_entrants,
                           GError **error);

/* Call this for each game in order, with the offset at which it begins. Its bytes are copied as
 * they are. */
gboolean replacement_add_game(Replacement *replacement, guint64 offset, Destination destination,
                              GError **error);

/* Takes steps 3 to 5. The journal is then the new FILE. */
gboolean replacement_finish(Replacement *replacement, GError **error);
