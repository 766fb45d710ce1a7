/* Feeds PGN files to a Loader, one game at a time, so that a file of any size can be read. `error`
 * must not be NULL in these functions. */
#pragma once

#include "io/text-file.h"
#include "match/config/config.h"
#include "match/store/loader.h"

/* Appends a copy of `path` or, for a folder, of the path of every .pgn and .pgn.gz file in it and
 * its subfolders, in order of name. It leaves out hidden names, and what a link leads to again. */
gboolean list_pgn_files(const char *path, GPtrArray *paths, GError **error);

/* Loads a file that has just been opened. */
gboolean load_file(TextFile *file, Loader *loader, GError **error);

/* Loads the files that list_pgn_files finds. Unless `mix` is set, it fails once
 * the loader holds games of more than one tournament. */
gboolean load_path(const char *path, gboolean mix, Loader *loader, GError **error);

/* Loads every file and folder that was given to -report. */
gboolean load_report_arguments(const Config *config, Loader *loader, GError **error);
