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

/* Gives the saved window's width, and how many values a table must hold for it to go on. Returns
 * FALSE if there is no such window, or it has been restored already. */
gboolean saved_window_find(SavedWindow *saved, guint64 *table_size, guint64 *width);

/* Returns the saved window, as window_restore() does, or NULL if it is of no use. It must have been
 * found, and the table must be long enough. */
Window *saved_window_restore(SavedWindow *saved, const Sequence *table, gboolean seeks_period);

/* Saves the window if it has moved. Unless the work `is_ending`, it does so only when it is time
 * for a checkpoint, and never waits. */
void saved_window_save(SavedWindow *saved, const Window *window, gboolean is_ending);
