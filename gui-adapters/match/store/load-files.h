/* Feeds PGN files to a Loader, one game at a time, so that a file of any size can be read. `error`
 * must not be NULL in these functions. */
#pragma once

#include "match/config/config.h"
#include "match/store/loader.h"

/* Loads a file, or every .pgn file in a folder in order of name. Unless `mix` is set, it fails once
 * the loader holds games of more than one tournament. */
gboolean load_path(const char *path, gboolean mix, Loader *loader, GError **error);

/* Loads every file and folder that was given to -report. */
gboolean load_report_arguments(const Config *config, Loader *loader, GError **error);
