/* Which files the processes that we have started are writing to. */
#pragma once

#include <glib.h>

/* Returns the real paths of the files that some descendant of this process has open for writing.
 * The array owns them. It is empty on a system without Linux's /proc. */
GPtrArray *open_files_of_descendants(void);
