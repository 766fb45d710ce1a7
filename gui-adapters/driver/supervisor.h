/* Starts child processes, and sees to it that none outlives this one, however that ends. */
#pragma once

#include <gio/gio.h>

#include "driver/launch.h"

typedef struct Supervisor Supervisor;

/* Call it before any thread starts. */
Supervisor *supervisor_new(void);

/* Runs the main loop until the dismissed children are gone. */
void supervisor_free(Supervisor *supervisor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Supervisor, supervisor_free)

typedef struct {
  GSubprocess *process;
  GPid group;
  int input, output, errors; /* our ends of its pipes, which never block */
} Child;

gboolean supervisor_spawn(Supervisor *supervisor, const Launch *launch, Child *child,
                          GError **error);

/* Closes the child's input, and kills it and its descendants once it exits or the time is up. */
void supervisor_terminate(Supervisor *supervisor, Child *child, guint grace_ms);
