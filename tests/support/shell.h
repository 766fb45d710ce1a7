/* The surroundings in which tests run the built programs: the environment that a user's shell
 * would have, and a scratch folder. process.h runs the programs. */
#pragma once

#include <glib.h>

/* Calls g_test_init, puts the built programs first on PATH, and sets $SOURCE and $BUILD to the
 * checkout and the build folder. */
void shell_init(int *argc, char ***argv);

/* The absolute path of a temporary folder. */
typedef char Scratch;

/* Creates an empty folder. */
Scratch *scratch_new(void);

/* Removes the folder with everything in it, and frees the path. */
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)
