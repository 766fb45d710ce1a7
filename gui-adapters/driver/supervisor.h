/* Starts child processes, and makes sure that none outlives this process, however it ends. */
#pragma once

#include <gio/gio.h>

#include "driver/launch.h"

typedef struct Supervisor Supervisor;

/* This forks a watchdog process, so call it before any thread starts. */
Supervisor *supervisor_new(void);

/* Runs the main loop until the children that are being terminated have gone, and frees the rest. */
void supervisor_free(Supervisor *supervisor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Supervisor, supervisor_free)

typedef struct {
  GSubprocess *process;
  GPid group;                /* Its own process group. */
  int input, output, errors; /* Our ends of its standard streams, which are non-blocking pipes. */
} Child;

/* Starts a program. A child that was started must later be given to supervisor_terminate. */
gboolean supervisor_spawn(Supervisor *supervisor, const Launch *launch, Child *child,
                          GError **error);

/* Takes over the child and closes its input. When it exits, or after `grace_ms`, it is killed along
 * with its descendants. */
void supervisor_terminate(Supervisor *supervisor, Child *child, guint grace_ms);
