/* Tells whether the host is short of processes, memory or descriptors.
 *
 * An engine that dies for lack of these looks much like one that crashes by itself. So when an
 * engine fails, we look for evidence of a shortage before we blame it. Its own words are no
 * evidence, or it could void any game that it was losing. */
#pragma once

#include <glib.h>

/* A thread needs room for its stack, so a limit on address space has the same effect. */
#define SHORTAGE_OF_TASKS "this machine allows too few processes (see ulimit -u and -v)"

/* Whether a system call that failed with this errno did so for lack of a resource. */
gboolean shortage_is_errno(int errno_value);

/* Returns a static clause for such an errno that names the limit to look at. */
const char *shortage_describe_errno(int errno_value);

/* Whether this many more processes or threads could be started now. It finds out by trying. */
gboolean shortage_can_start_tasks(guint count);

/* How many processes the kernel has killed for lack of memory since it booted, or 0 if unknown. */
guint64 shortage_count_oom_kills(void);

/* Looks for a shortage that would explain why an engine has just failed. `oom_kills` is the count
 * from when it started. `signal` is as in a Failure, and `memory_mib` as in a Launch. Returns a
 * static clause such as SHORTAGE_OF_TASKS, or NULL if there is no sign of one. */
const char *shortage_find(guint64 oom_kills, int signal, guint64 memory_mib);
