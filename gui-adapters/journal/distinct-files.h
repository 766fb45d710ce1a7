/* Makes sure that a run writes to no file in two ways, and to none that it reads, however the paths
 * are spelled or linked. It opens nothing, so it can refuse before any harm is done. Pipes and
 * devices, such as /dev/null, may be named any number of times. */
#pragma once

#include "base/error.h"

/* Several uses of one file are allowed only if they are of one kind, and that is not USE_OUTPUT. */
typedef enum {
  USE_OUTPUT,
  USE_INPUT,
  USE_CONSOLE,       /* Standard output and standard error, as after 2>&1. */
  USE_ENGINE_STDERR, /* Engines may append their standard error to one file. */
} FileUse;

typedef struct {
  GHashTable *uses; /* The first of each file, by its identity. */
  GError *error;    /* About the first clash. */
} DistinctFiles;

/* Begins with standard output and standard error. */
void distinct_files_init(DistinctFiles *files);

/* `path` may be NULL, and its file need not exist yet. An input may be "-". `what` names the use in
 * a message, as "-log" does, and must be a static string. */
void distinct_files_add(DistinctFiles *files, const char *path, FileUse use, const char *what);

/* Frees everything. Fails if there was a clash. */
gboolean distinct_files_finish(DistinctFiles *files, GError **error);
