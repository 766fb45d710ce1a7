/* Searches all the moves of one heap for one value. This is the last resort of rare-check.c. */
#pragma once

#include "solve/kernel/split-scan.h"
#include "solve/kernel/takes.h"
#include "solve/kernel/view.h"

#define SEARCH_WITNESSES 1024

typedef struct {
  Takes takes;
  SplitScan scan;
  /* A witness is the smaller part of a split that only a long scan found. It tends to serve later
   * heaps too, so the latest are tried before another such scan. They affect only speed. */
  guint32 witnesses[SEARCH_WITNESSES];
  guint64 n_witnessed;
} MoveSearch;

/* Starts with no witnesses. The search owns no memory. */
void move_search_init(MoveSearch *search, const HeapGame *game);

/* Whether any move from `heap` that the view can see reaches `value`. Adds its work to `*nodes`. */
gboolean move_search_finds(MoveSearch *search, const View *view, guint64 heap, guint value,
                           guint64 *nodes);
