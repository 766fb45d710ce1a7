/* Perft counts the sequences of exactly N legal moves from a position, so that another program's
 * move generator can be compared with ours. A game that ends sooner adds nothing to the count. */
#pragma once

#include "game/rules.h"
#include "solve/effort.h"

/* Each ply takes a few hundred bytes of stack, and a thread may have as little as 128 KiB. */
#define PERFT_MAX_DEPTH 64
/* The most that the depth times the number of heaps may be, since each ply copies the position. */
#define PERFT_MAX_HEAP_COPIES 4000000

/* Is given a first move, and the number of sequences that begin with it. */
typedef void (*PerftVisitor)(const Move *move, guint64 count, gpointer data);

/* Fails with a limit error if the depth passes one of the limits above. */
gboolean perft_check_depth(const Position *position, guint64 depth, GError **error);

/* Counts to a depth that perft_check_depth accepts. It calls `visit`, unless that is NULL, as each
 * first move's count is complete. Returns FALSE, leaving `total` unchanged, if the effort ended. */
gboolean perft_count(const Rules *rules, const Position *position, guint depth, Effort *effort,
                     PerftVisitor visit, gpointer data, guint64 *total);
