/* Running the built programs as a user would: from a shell, in a scratch folder. */
#pragma once

#include <glib.h>

/* Starts the test framework, and puts the built programs first on PATH. */
void shell_init(int *argc, char ***argv);

/* A new empty folder, removed again when the value is freed. */
typedef char Scratch;
Scratch *scratch_new(void);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* Runs a script with a time limit. Returns standard output and error together. */
char *shell_run(const char *folder, const char *script, int *status);
