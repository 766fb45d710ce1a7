/* The flags that speak of this machine's processors. */
#pragma once

#include "match/config/flag-parser.h"

/* Returns the numbers, as guint, of the CPUs that this process may run on. Under taskset or Slurm
 * these are not all of them. */
GArray *cpus_list_allowed(void);

/* Reads -concurrency N. As in fastchess, 0 means a game for each processor that we may use, and a
 * negative number leaves that many of them free. */
gboolean cpus_read_concurrency(Parser *parser, GError **error);

/* Reads -use-affinity, which may be followed by a list such as 0-3,7. */
gboolean cpus_read_affinity(Parser *parser, GError **error);
