/* Starts child processes, and sees to it that none outlives this one, however that ends. */
#pragma once

#include <gio/gio.h>

#include "driver/launch.h"

typedef struct Nursery Nursery;

/* Call it before any thread starts. */
Nursery *nursery_new(void);

/* Runs the main loop until the dismissed children are gone. */
void nursery_free(Nursery *nursery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Nursery, nursery_free)

typedef struct {
  GSubprocess *process;
  GPid group;
  int input, output, errors; /* our ends of its pipes, which never block */
} Child;

gboolean nursery_spawn(Nursery *nursery, const Launch *launch, Child *child, GError **error);

/* Closes the child's input, and kills it and its descendants once it exits or the time is up. */
void nursery_dismiss(Nursery *nursery, Child *child, guint grace_ms);
