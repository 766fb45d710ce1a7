/* The files to which stderr= appends the engines' standard error.
 *
 * An engine does not write to its file directly. We read its pipe as usual and pass the bytes on,
 * so a forfeit can still quote their end, and a slow file costs the engine no time. */
#pragma once

#include "match/config/config.h"

typedef struct {
  GHashTable *by_path; /* Entrants that name the same path share one file. */
} StderrFiles;

/* Opens the file of each entrant that has one. If this succeeds, stderr_files_finish must be
 * called. */
gboolean stderr_files_open(StderrFiles *files, const Config *config, GError **error);

/* Where this entrant's standard error goes. It is valid until stderr_files_finish. */
ErrorSink stderr_files_sink(const StderrFiles *files, const Entrant *entrant);

/* See background_writer_is_behind. */
gboolean stderr_files_are_behind(const StderrFiles *files);

/* Waits until everything is written, and closes the files. Fails if one is incomplete. */
gboolean stderr_files_finish(StderrFiles *files, GError **error);
