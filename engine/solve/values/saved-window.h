/* Keeps the state of a window in the folder of saved tables. Its size is bounded, so each
 * checkpoint replaces all of it. */
#pragma once

#include "solve/saved/store.h"
#include "solve/values/window.h"

typedef struct SavedWindow SavedWindow;

/* Returns NULL if the effort names no folder. It borrows the rules and the effort. */
SavedWindow *saved_window_new(const Rules *rules, Effort *effort);

/* Waits for the saving that is under way, but starts no more. */
void saved_window_free(SavedWindow *saved);

/* From now on, a saved window that has gone beyond this heap is not used. */
void saved_window_limit(SavedWindow *saved, guint64 heap);

/* Returns how many values a table must hold for the saved window to go on from it. Returns 0 if
 * there is no such window, or it has been restored already. */
guint64 saved_window_table_size(SavedWindow *saved);

/* Returns the saved window, as window_restore() does, or NULL if it is of no use. The table must be
 * as long as saved_window_table_size() says, which must not be 0. */
Window *saved_window_restore(SavedWindow *saved, const Sequence *table, gboolean seeks_period);

/* Saves the window if it has moved. Unless the work `is_ending`, it does so only when it is time
 * for a checkpoint, and never waits. */
void saved_window_save(SavedWindow *saved, const Window *window, gboolean is_ending);
