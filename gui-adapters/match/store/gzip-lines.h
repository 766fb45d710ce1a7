/* Reads the lines of a file that is compressed with gzip, without holding all of it in memory. */
#pragma once

#include "io/text-file.h"

typedef void (*LineFunc)(const Line *line, gpointer data);

/* Passes each line of a newly opened file to `func`. Files that were joined with cat are read one
 * after another, as gzip reads them. Fails if the file is damaged or cut short. */
gboolean gzip_each_line(TextFile *file, LineFunc func, gpointer data, GError **error);
