#include "fuzz/fuzz.h"
#include "match/store/versions.h"

/* Reads the input as the %Files lines of a PGN file, and compares the shards that they name. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  Versions versions;
  versions_init(&versions);
  for (GStrv line = lines; *line != NULL; line++)
    versions_add_line(&versions, *line);
  g_autoptr(GPtrArray) no_names = g_ptr_array_new();
  g_autoptr(GError) error = NULL;
  gboolean agree = versions_check_shards(&versions, &(Config){.keep_names = no_names}, &error);
  g_assert_cmpint(agree, ==, error == NULL);
  versions_clear(&versions);
  return 0;
}
