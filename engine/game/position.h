/* A position: the sizes of the heaps, and the side to move. It does not know which game is
 * played. */
#pragma once

#include "game/move.h"

#define POSITION_MAX_HEAPS 1000000
/* The most games in a sum. */
#define POSITION_MAX_GAMES 16

typedef enum { SIDE_P1, SIDE_P2 } Side;

/* A Position owns its heaps, so copy it with position_copy. Initialize it to {0}, and free it with
 * position_clear or g_auto. */
typedef struct {
  guint64 *heaps;
  gsize n_heaps;
  gsize capacity;     /* How many heaps fit in the memory that is allocated. */
  Side side;          /* The side to move. */
  gboolean has_limit; /* Whether `limit` applies, as it does in Fibonacci Nim. */
  guint64 limit;      /* The most that the next move may take. */
  gboolean has_games; /* Whether `games` applies, as it does in a sum. */
  guint8 *games;      /* The index, from 0, of the game that each heap follows. */
} Position;

void position_clear(Position *position);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Position, position_clear)

/* Removes the heaps, their games and the limit, and gives p1 the move, but keeps the memory for the
 * next use. */
void position_reset(Position *position);

/* Appends a heap. This may move `heaps` in memory. */
void position_add_heap(Position *position, guint64 size);

/* Gives the heaps games, unless they have them. Every heap then follows game 0 until it is set. */
void position_use_games(Position *position);

/* Exchanges two heaps, with their games. */
void position_swap_heaps(Position *position, gsize a, gsize b);

/* Overwrites `to`, which must be initialized, and reuses its memory. */
void position_copy(Position *to, const Position *from);

/* Sorts the heaps in ascending order of size. They must have no games. */
void position_sort(Position *position);

/* Sorts the heaps so that the largest comes first. */
void position_sort_descending(Position *position);

/* Finds the nearest heap of the same game, after this one if `step` is 1 or before it if -1.
 * Returns FALSE if there is none. */
gboolean position_find_neighbour(const Position *position, gsize heap, int step, gsize *neighbour);

/* Returns the index of the largest heap, or of the first one if several are equal. */
gsize position_largest_heap(const Position *position);

/* Returns the sum of the heaps' sizes, which is rounded if it exceeds 2^53. */
double position_count_objects(const Position *position);

/* Appends the position, as in `3/4/5 p1`, `17 p2 max6` with a limit, or `3@1/7@2 p1` with games. */
void position_write(const Position *position, GString *out);

static inline const char *side_name(Side side) {
  return side == SIDE_P1 ? "p1" : "p2";
}

static inline Side side_other(Side side) {
  return side == SIDE_P1 ? SIDE_P2 : SIDE_P1;
}
