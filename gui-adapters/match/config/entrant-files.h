/* The files that each entrant is made of, as they were when this run began. They are watched while
 * it plays, so that no result mixes two programs. See driver/program-files.h. */
#pragma once

#include "driver/program-files.h"
#include "match/config/config.h"

typedef struct EntrantFiles EntrantFiles;

/* Reads the files, so call it once the sandboxes are prepared, and before any engine starts. */
EntrantFiles *entrant_files_new(const Config *config);
void entrant_files_free(EntrantFiles *files);

ProgramFiles *entrant_files_get(const EntrantFiles *files, guint entrant);

/* Call this before storing a game of the entrant. Fails if a file of its has been replaced during
 * the run, unless -keep names it. It is quick enough for every game. */
gboolean entrant_files_check(EntrantFiles *files, guint entrant, GError **error);
