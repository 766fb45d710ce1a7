/* How to start a program. */
#pragma once

#include <glib.h>

typedef struct {
  GStrv argv;
  char *folder;       /* to run in, or NULL */
  guint64 memory_mib; /* 0 for no cap */
} Launch;

/* Reads a command as a shell would, without expansions, unless it is the name of a file. */
gboolean launch_set_command(Launch *launch, const char *command, GError **error);

gboolean launch_add_arguments(Launch *launch, const char *arguments, GError **error);

/* A word as a shell needs it. */
char *shell_quote(const char *word);

/* The launch as a line for a shell. */
char *launch_to_shell_command(const Launch *launch);

/* Our own engine is looked for beside this program first, and a bare name in its folder last. */
char *launch_find_program(const Launch *launch);

void launch_clear(Launch *launch);
