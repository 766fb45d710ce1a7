#include "positions/position-file.h"

#include "fuzz/fuzz.h"

/* A bad line must come with an error, and a position without. Either has a cell of valid text for
 * each kept column. */
static void read_all(const char *path, const char *heap_columns, const char *kept_columns) {
  Rules rules;
  rules_init(&rules);
  g_auto(PositionFile) file;
  g_assert_true(position_file_open(&file, path, NULL));
  position_file_select(&file, heap_columns, kept_columns);
  g_auto(Position) position = {0};
  for (;;) {
    g_autoptr(GError) error = NULL;
    ReadResult result = position_file_next(&file, &rules, &position, &error);
    if (result == READ_END)
      return;
    g_assert_true((result == READ_BAD_LINE) == (error != NULL));
    if (kept_columns == NULL)
      continue;
    const GPtrArray *cells = file.columns->kept_cells;
    g_assert_cmpuint(cells->len, ==, file.columns->kept_names->len);
    for (guint i = 0; i < cells->len; i++)
      g_assert_true(g_utf8_validate(cells->pdata[i], -1, NULL));
  }
}

/* Reads the input as a file of positions, and then as a table with named or numbered columns. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  const char *path = fuzz_file(data, size);
  read_all(path, NULL, NULL);
  read_all(path, "a,b", "id");
  read_all(path, "3,2", "1");
  read_all(path, NULL, "1");
  read_all(path, "all", NULL);
  return 0;
}
