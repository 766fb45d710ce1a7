#include "positions/position-file.h"

#include "fuzz/fuzz.h"

/* Reads the input as a file of positions. A bad line must come with an error, and a position
 * without. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  Rules rules;
  rules_init(&rules);
  g_auto(PositionFile) file;
  g_assert_true(position_file_open(&file, fuzz_file(data, size), NULL));
  g_auto(Position) position = {0};
  for (ReadResult result = READ_POSITION; result != READ_END;) {
    g_autoptr(GError) error = NULL;
    result = position_file_next(&file, &rules, &position, &error);
    g_assert_true(result == READ_END || (result == READ_BAD_LINE) == (error != NULL));
  }
  return 0;
}
