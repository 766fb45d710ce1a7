#include "support/shell.h"

#include <sys/wait.h>

void shell_init(int *argc, char ***argv) {
  g_test_init(argc, argv, NULL);
  g_autofree char *path = g_strconcat(BUILD_ROOT ":" BUILD_ROOT "/tests:", g_getenv("PATH"), NULL);
  g_setenv("PATH", path, TRUE);
  g_setenv("SOURCE", SOURCE_ROOT, TRUE);
  g_setenv("BUILD", BUILD_ROOT, TRUE);
  g_unsetenv("PYTHONUNBUFFERED"); /* it would hide a missing flush */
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

char *shell_run(const char *folder, const char *script, int *status) {
  g_autofree char *merged = g_strconcat("exec 2>&1\n", script, NULL);
  char *argv[] = {"timeout", "-k", "5", "120", "sh", "-c", merged, NULL};
  char *output = NULL;
  g_autoptr(GError) error = NULL;
  g_spawn_sync(folder, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, status, &error);
  g_assert_no_error(error);
  *status = WIFEXITED(*status) ? WEXITSTATUS(*status) : -1;
  return output;
}
