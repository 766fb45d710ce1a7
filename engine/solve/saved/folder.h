/* The files of one game in the folder that --tables names. Several processes may use them at once.
 *
 * A file is never changed: a new one is written beside it and renamed over it. So a reader needs no
 * lock, and a crash or a full disk leaves the last good file. Only a file that passes every check
 * is ever replaced. Any other is left alone, as is one that we may not replace, and the table takes
 * the next of its MAX_FILE_NAMES names. */
#pragma once

#include "solve/saved/table-file.h"

#define MAX_FILE_NAMES 16

typedef struct {
  const char *path; /* Borrowed. */
  GameKey game;
} Folder;

/* Returns the path for a table's first, second, ... name, counted from 0. The caller frees it. */
char *folder_path_of(const Folder *folder, TableId id, guint name);

/* Saves the table, unless the folder has one that is as good. It makes the folder if need be, and
 * may wait a few seconds for another process. The message of an error is a whole clause. */
gboolean folder_save(const Folder *folder, const Table *table, GError **error);

/* Removes the drafts that processes left behind when they were killed, as far as it may. */
void folder_remove_stale_drafts(const Folder *folder);
