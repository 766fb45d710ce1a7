#include "solve/kernel/move-search.h"

#define SPLITS_PER_NODE 1024
#define WITNESSES_PER_NODE 64
/* Scanning this many splits takes about as long as trying the witnesses. */
#define SHORT_SCAN 8192

void move_search_init(MoveSearch *search, const HeapGame *game) {
  *search = (MoveSearch){.takes = takes_of_game(game), .scan = split_scan_choose()};
}

/* The largest that the smaller part of a split of `rest` can be, for the view to see both. */
static gsize last_part(const MoveSearch *search, const View *view, guint64 rest) {
  return MIN(takes_last_part(&search->takes, rest), view->max_part);
}

/* Returns the smaller part, from `first` to `last`, of a split that reaches `value`, or 0. */
static gsize scan_takes(const MoveSearch *search, const View *view, guint64 heap, guint value,
                        gsize first, gsize last, guint64 *nodes) {
  for (guint i = 0; i < search->takes.n_split; i++) {
    guint64 rest = heap - search->takes.split[i];
    gsize end = MIN(last, last_part(search, view, rest));
    gsize part = search->scan(view->head, view_at(view, rest), first, end, value);
    *nodes += 1 + (part > 0 ? part : end) / SPLITS_PER_NODE;
    if (part > 0)
      return part;
  }
  return 0;
}

static gboolean try_witnesses(const MoveSearch *search, const View *view, guint64 heap, guint value,
                              guint64 *nodes) {
  gsize count = MIN(search->n_witnessed, SEARCH_WITNESSES);
  *nodes += count * search->takes.n_split / WITNESSES_PER_NODE;
  for (guint i = 0; i < search->takes.n_split; i++) {
    guint64 rest = heap - search->takes.split[i];
    gsize last = last_part(search, view, rest);
    for (const guint32 *part = search->witnesses; part < search->witnesses + count; part++)
      if (*part <= last && (view->head[*part] ^ *view_at(view, rest - *part)) == value)
        return TRUE;
  }
  return FALSE;
}

gboolean move_search_finds(MoveSearch *search, const View *view, guint64 heap, guint value,
                           guint64 *nodes) {
  for (guint i = 0; i < search->takes.n_whole; i++)
    if (*view_at(view, heap - search->takes.whole[i]) == value)
      return TRUE;
  if (scan_takes(search, view, heap, value, 1, SHORT_SCAN, nodes) > 0 ||
      try_witnesses(search, view, heap, value, nodes))
    return TRUE;
  gsize part = scan_takes(search, view, heap, value, SHORT_SCAN + 1, G_MAXSIZE, nodes);
  if (part > 0)
    search->witnesses[search->n_witnessed++ % SEARCH_WITNESSES] = (guint32)part;
  return part > 0;
}
