/* Runs a program in its Sandbox, by way of bubblewrap's `bwrap`. */
#pragma once

#include "driver/process/launch.h"

/* The most processes and threads in one sandbox. */
#define SANDBOX_MAX_TASKS 256

/* Bubblewrap reads the sandbox's /etc/passwd from one descriptor, and reports on the other. */
#define BUBBLEWRAP_USERS_FD 4
#define BUBBLEWRAP_STATUS_FD 5

#define BUBBLEWRAP_USERS "bot:x:1000:1000::/tmp:/bin/sh\n"

/* Fails with BOUTON_ERROR_HOST unless bubblewrap can set up this sandbox. It finds out by trying.
 */
gboolean bubblewrap_check(const Sandbox *sandbox, GError **error);

/* Returns the command that runs a launch that has a sandbox. It must be given an empty environment,
 * and both descriptors. Fails as sandbox_find_program does, or with BOUTON_ERROR_HOST if there is
 * no `bwrap`. */
GStrv bubblewrap_command(const Launch *launch, GError **error);

/* Once bubblewrap has exited, tells from its reports whether the status was the program's. If not,
 * bubblewrap itself failed. This allocates nothing, and `status_fd` must not block. */
gboolean bubblewrap_ran_program(int status_fd);
