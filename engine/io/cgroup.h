/* The limits of this process's control groups, with which containers, systemd and batch systems
 * share out a Linux machine. Versions 1 and 2 are read, and a group is also bound by those above
 * it.
 *
 * `root` is the folder that holds proc/ and sys/, which is "/" except in tests. Each call reads
 * several files, so keep the result. */
#pragma once

#include <glib.h>

/* The result where there is no limit, as on any other system. */
#define CGROUP_UNLIMITED G_MAXUINT64

/* How many processors the quota of time can keep busy: rounded down, but at least 1. */
guint64 cgroup_cpu_limit(const char *root);

/* The most memory that the group may use, in bytes. */
guint64 cgroup_memory_limit(const char *root);
