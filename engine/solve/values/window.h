/* Goes on beyond a table of nim-values in bounded memory, for a game whose rare heaps have stopped.
 * It keeps only the latest values, and a few snapshots of earlier ones. Every value is proven, and
 * so is a period. If a proof needs a value that is forgotten, it stops. See "Beyond the table" in
 * engine/docs/nim-values.md. */
#pragma once

#include "solve/kernel/sparse-space.h"

#define MAX_SNAPSHOTS 32
#define MIN_WINDOW_WIDTH 256

/* All that a window needs to go on, besides a table of at least `ends[0]` values. It is plain data,
 * so that it can be saved. */
typedef struct {
  /* Under this mask, every heap from about `width` to the last end is common. */
  guint32 mask, uses_parity;
  guint64 width;
  /* Snapshot i is the values of the `width` heaps below ends[i], at `values + i * width`. The ends
   * ascend, except that the last may equal the one before. The last snapshot is the front, which is
   * as far as the computation has come. */
  guint32 n_snapshots;
  guint64 ends[MAX_SNAPSHOTS + 1];
  guint16 *values;
  /* The period is 0 until it is proven. The preperiod is found later, and is G_MAXUINT64 until
   * then. */
  guint64 period, preperiod;
} WindowState;

typedef struct Window Window;

/* The least width that holds the largest rare heap of `space`. */
guint64 window_min_width(const SparseSpace *space);

/* How much of the effort's memory must be free for a window of this width to start. */
gsize window_min_bytes(guint64 width);

/* Starts a window at the end of `table`, with the mask of `space`. `width` must be
 * from window_min_width() to half of the table. The window looks for a period if
 * `seeks_period`. It borrows `rules`, `table` and `effort`. Returns NULL if memory is refused. */
Window *window_new(const Rules *rules, const Sequence *table, const SparseSpace *space,
                   guint64 width, gboolean seeks_period, Effort *effort);

/* Like window_new(), from a copy of a state that window_save() gave for the same rules. Also
 * returns NULL if the state does not fit the table, or is malformed. */
Window *window_restore(const Rules *rules, const Sequence *table, const WindowState *state,
                       gboolean seeks_period, Effort *effort);
void window_free(Window *window);

/* Copies the state. The caller frees `state->values` with g_free. This may be called at any time on
 * the thread that spends the effort, as from its on_progress. */
void window_save(const Window *window, WindowState *state);

/* The state without its front, which is valid until the window is next used. */
const WindowState *window_peek(const Window *window);

/* How many heaps, from 0 on, have been computed. */
guint64 window_count(const Window *window);

/* Whether the window has stopped for good, because it cannot prove the value of the next heap. */
gboolean window_is_stuck(const Window *window);

/* Whether it is stuck because the next heap may be rare, and not by a limit on memory or values. */
gboolean window_may_be_at_rare_heap(const Window *window);

/* Computes the value of any heap. One that has been forgotten is computed again from a snapshot.
 * Returns FALSE if the effort runs out, memory is refused, or the window is stuck first. */
gboolean window_get(Window *window, guint64 heap, guint *value);

/* Goes on until a period and its least preperiod are proven, but not beyond `heap`. Returns whether
 * they are. */
gboolean window_find_period(Window *window, guint64 heap);
