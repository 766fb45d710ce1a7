/* Runs a fuzz target as an ordinary test, without libFuzzer. The target is given every prefix of
 * every file in the corpus folder that the first argument names. */
#include "fuzz/fuzz.h"

static void replay(gconstpointer folder) {
  g_autoptr(GDir) corpus = g_dir_open(folder, 0, NULL);
  guint count = 0;
  for (const char *name; (name = g_dir_read_name(corpus)) != NULL; count++) {
    g_autofree char *path = g_build_filename(folder, name, NULL), *bytes = NULL;
    gsize size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    for (gsize length = 0; length <= size; length++)
      LLVMFuzzerTestOneInput((const guint8 *)bytes, length);
  }
  g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/fuzz/the-corpus-does-no-harm", argv[1], replay);
  return g_test_run();
}
