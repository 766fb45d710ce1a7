/* The folders that a match writes into. */
#pragma once

#include "base/error.h"

/* Makes a folder and any parents that it lacks. It is no error if the folder exists already. */
gboolean make_folder(const char *path, GError **error);
