#include "support/shell.h"

void shell_init(int *argc, char ***argv) {
  g_test_init(argc, argv, NULL);
  g_autofree char *path = g_strconcat(BUILD_ROOT ":" BUILD_ROOT "/tests:", g_getenv("PATH"), NULL);
  g_setenv("PATH", path, TRUE);
  g_setenv("SOURCE", SOURCE_ROOT, TRUE);
  g_setenv("BUILD", BUILD_ROOT, TRUE);
  /* Unbuffered output would hide a missing flush in the example bots. */
  g_unsetenv("PYTHONUNBUFFERED");
  g_setenv("PYTHONPATH", SOURCE_ROOT "/gui-adapters/python", TRUE);
  g_setenv("PYTHONDONTWRITEBYTECODE", "1", TRUE);
}

Scratch *scratch_new(void) {
  Scratch *scratch = g_dir_make_tmp("bouton-test-XXXXXX", NULL);
  g_assert_nonnull(scratch);
  return scratch;
}

void scratch_free(Scratch *scratch) {
  char *argv[] = {"rm", "-rf", scratch, NULL};
  g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
  g_free(scratch);
}
