#include "driver/plain.h"
#include "fuzz/fuzz.h"

/* Parses the input as a plain bot's answer. One that parses is a take from a heap that exists, and
 * means the same in our own notation. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autofree char *line = g_strndup(size > 0 ? (const char *)data : "", size);
  g_autoptr(GError) error = NULL;
  Move move, reparsed;
  if (!plain_parse_move(line, POSITION_MAX_HEAPS, &move, &error)) {
    g_assert_true(g_str_is_ascii(error->message));
    return 0;
  }
  g_assert_cmpuint(move.n_takes, ==, 1);
  g_assert_cmpuint(move.takes[0].heap, <, POSITION_MAX_HEAPS);
  g_autoptr(GString) written = g_string_new(NULL);
  move_write(&move, written);
  g_assert_true(move_parse(&reparsed, word_of(written->str), NULL));
  g_assert_cmpint(move_compare(&move, &reparsed), ==, 0);
  return 0;
}
