/* A share of a sum's position: the heaps that follow some of its games, as a position of their own.
 */
#pragma once

#include "game/position.h"

typedef struct {
  Position position; /* It has no marks. */
  gsize *places;     /* The index of each heap in the sum, or NULL if `position` is all of it. */
} Share;

/* Bit N of `games` stands for the game with index N. Returns FALSE, and leaves a share that needs
 * no clearing, if no heap follows one of them. */
gboolean share_gather(Share *share, const Position *sum, guint32 games);

/* A share that only borrows a whole position. */
static inline Share share_of_whole(const Position *position) {
  return (Share){.position = *position};
}

void share_clear(Share *share);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Share, share_clear)

static inline gsize share_place(const Share *share, gsize heap) {
  return share->places != NULL ? share->places[heap] : heap;
}

/* The index in the share of a heap of the sum, which must be one of its own. */
gsize share_find(const Share *share, gsize place);

/* Turns a move in the share into the same move in the sum. */
void share_place_move(const Share *share, Move *move);

/* Passes moves in a share on to a visitor, as moves in the sum. share_relay is the MoveVisitor. */
typedef struct {
  const Share *share;
  MoveVisitor visit;
  gpointer data;
} ShareRelay;

gboolean share_relay(const Move *move, gpointer relay);
