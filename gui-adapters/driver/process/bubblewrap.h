/* Runs a program in its Sandbox, by way of bubblewrap's `bwrap`. */
#pragma once

#include "driver/process/launch.h"

/* The descriptor on which bubblewrap reports to the reaper. */
#define BUBBLEWRAP_STATUS_FD 4

/* Fails with BOUTON_ERROR_HOST unless bubblewrap can set up this sandbox. It finds out by trying.
 */
gboolean bubblewrap_check(const Sandbox *sandbox, GError **error);

/* Returns the command that runs a launch that has a sandbox. It must be given an empty environment,
 * because the program can read that of bubblewrap. If `reports_status`, BUBBLEWRAP_STATUS_FD must
 * be open. Fails as sandbox_find_program does, or with BOUTON_ERROR_HOST if there is no `bwrap`. */
GStrv bubblewrap_command(const Launch *launch, gboolean reports_status, GError **error);

/* Once bubblewrap has exited, tells from its reports whether the status was the program's. If not,
 * bubblewrap itself failed. This allocates nothing, and `status_fd` must not block. */
gboolean bubblewrap_ran_program(int status_fd);
