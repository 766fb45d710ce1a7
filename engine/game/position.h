/* Heaps and the side to move. */
#pragma once

#include "game/move.h"

#define POSITION_MAX_HEAPS 1000000

typedef enum { SIDE_P1, SIDE_P2 } Side;

/* Owns its heaps. Start from {0}, and end with position_clear or g_auto. */
typedef struct {
  guint64 *heaps;
  gsize n_heaps;
  gsize capacity;
  Side side;
  gboolean has_limit; /* in Fibonacci Nim: */
  guint64 limit;      /* the largest take now allowed */
} Position;

void position_clear(Position *position);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Position, position_clear)

/* No heaps and p1 to move. The memory is kept for the next use. */
void position_reset(Position *position);
void position_add_heap(Position *position, guint64 size);
void position_copy(Position *to, const Position *from);

/* Puts the heaps in rising order. */
void position_sort(Position *position);

/* The first of the largest heaps. */
gsize position_largest_heap(const Position *position);

/* How many objects there are, rounded if that passes 2^53. */
double position_count_objects(const Position *position);

/* The written form: `3/4/5 p1`. */
void position_write(const Position *position, GString *out);

static inline const char *side_name(Side side) {
  return side == SIDE_P1 ? "p1" : "p2";
}

static inline Side side_other(Side side) {
  return side == SIDE_P1 ? SIDE_P2 : SIDE_P1;
}
