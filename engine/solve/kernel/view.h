/* The values that a computation can see: those of the first heaps, and those of the latest. They
 * are either one whole table, or the two ends of a sequence whose middle has been forgotten. */
#pragma once

#include <glib.h>

/* No move of a game that splits heaps takes more than this. */
#define MAX_SPLITTING_GAME_TAKE 64

/* It borrows both arrays. */
typedef struct {
  const guint16 *head; /* head[heap], for each heap up to `max_part` */
  guint16 *recent;     /* recent[heap - base], for each heap from `base` to `count - 1` */
  guint64 base, count;
  /* Both parts of a split can be seen if the smaller is at most this. It is G_MAXUINT64 for a whole
   * table, in which `head` and `recent` are the same and `base` is 0. */
  guint64 max_part;
} View;

static inline guint16 *view_at(const View *view, guint64 heap) {
  return view->recent + (heap - view->base);
}

/* Whether the view lacks some earlier values, as opposed to being a whole table. */
static inline gboolean view_is_window(const View *view) {
  return view->max_part != G_MAXUINT64;
}
