/* The folder of a site, which may hold the user's own files too. Each of our files has a mark near
 * its start, and a file without the mark is never replaced or removed. */
#pragma once

#include "base/error.h"

/* Put this in a comment within the first hundred bytes of a file. */
#define SITE_MARK "Written by bouton-match -html, which will replace it."

/* Fails if the folder has a file of this name that is not ours. */
gboolean site_folder_check(const char *folder, const char *name, GError **error);

/* Writes a file, so that a reader sees either the old one or the new one, whole. */
gboolean site_folder_write(const char *folder, const char *name, const GString *text,
                           GError **error);

/* Removes our files whose names begin with `prefix`, apart from the strings in `current`. */
gboolean site_folder_remove_stale(const char *folder, const char *prefix, GPtrArray *current,
                                  GError **error);
