#include "positions/position-file.h"

#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  Rules rules;
  rules_init(&rules);
  g_auto(PositionFile) file;
  g_assert_true(position_file_open(&file, fuzz_file(data, size), NULL));
  g_auto(Position) position = {0};
  for (ReadResult row = READ_POSITION; row != READ_END;) {
    g_autoptr(GError) error = NULL;
    row = position_file_next(&file, &rules, &position, &error);
    g_assert_true(row == READ_END || (row == READ_BAD_LINE) == (error != NULL));
  }
  return 0;
}
