/* The lost positions that a search has met most recently. Positions that are searched one after
 * another are much alike, and are often won by moving to the very same lost position. Trying those
 * moves first saves listing all the others. It is the killer heuristic of chess programs. */
#pragma once

#include "game/rules.h"

#define MAX_RECENT_LOSSES 256

/* Only positions of up to MOVE_MAX_TAKES heaps are kept. */
typedef struct {
  gsize n_heaps;
  guint64 heaps[MOVE_MAX_TAKES];
} RecentLoss;

/* Initialize it to {0}. It owns no memory. */
typedef struct {
  RecentLoss losses[MAX_RECENT_LOSSES];
  guint newest;
} RecentLosses;

/* Adds a position in place of the oldest. */
void recent_losses_add(RecentLosses *recent, const Position *position);

/* Visits the legal moves that take the difference between `position` and a recent loss, newest
 * first. Where a move does more than subtract, it may lead elsewhere, so these are only hints. */
void recent_losses_each_move(const RecentLosses *recent, const Rules *rules,
                             const Position *position, MoveVisitor visit, gpointer data);
