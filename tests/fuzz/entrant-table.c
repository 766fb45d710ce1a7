#include "match/config/entrant-table.h"
#include "fuzz/fuzz.h"
#include "match/config/entrant.h"

static gboolean check_row(GStrv words, G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GError **error) {
  g_assert_nonnull(*words);
  for (; *words != NULL; words++) {
    Word key;
    const char *value;
    g_assert_true(split_key_value(*words, &key, &value));
    g_assert_cmpstr(value, !=, "");
  }
  return TRUE;
}

/* Reads the input as a table of entrants. Each row must give words like KEY=VALUE. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autoptr(GError) error = NULL;
  g_auto(TextFile) file;
  g_assert_true(text_file_open(&file, fuzz_file(data, size), NULL));
  gboolean ok = entrant_table_read(&file, check_row, NULL, &error);
  g_assert_cmpint(ok, ==, error == NULL);
  return 0;
}
