/* The folders that a match writes into, and errors about the files in them. */
#pragma once

#include "base/error.h"

/* Makes a folder and any parents that it lacks. It is no error if the folder exists already. */
gboolean make_folder(const char *path, GError **error);

/* Sets an error like "cannot VERB PATH: REASON", where errno gives the reason. Returns FALSE. */
gboolean file_error(const char *verb, const char *path, GError **error);
