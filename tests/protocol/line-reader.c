#include "io/line-reader.h"

/* Asserts the same lines, each followed by |, however the bytes are chunked. */
static void check(const char *bytes, gsize length, const char *expected) {
  for (gsize chunk = 1; chunk <= length; chunk++) {
    g_autoptr(LineReader) reader = line_reader_new(8);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (gsize done = 0; !line_reader_has_ended(reader);) {
      gsize size = MIN(chunk, length - done);
      line_reader_feed(reader, bytes + done, size);
      done += size;
      for (Line line; line_reader_next(reader, &line);)
        g_string_append_printf(lines, "%s|",
                               line.too_long          ? "LONG"
                               : !line_is_utf8(&line) ? "BINARY"
                                                      : line.text);
    }
    g_assert_cmpstr(lines->str, ==, expected);
  }
}
#define CHECK(bytes, expected) check(bytes, sizeof(bytes) - 1, expected)

static void test_line_ends(void) {
  CHECK("a\nb\r\nc\r\rd\n\ne", "a|b|c||d||e|");
}

static void test_long_lines(void) {
  CHECK("12345678\n123456789\r\nok\n1234567890123456789012", "12345678|LONG|ok|LONG|");
}

static void test_binary(void) {
  CHECK("go\0on\n\xc3\n\xc3\xa8\n", "BINARY|BINARY|\xc3\xa8|");
}

static void test_encodings(void) {
  CHECK("\xef\xbb\xbfgo\n", "go|");
  CHECK("\xff\xfeg\0o\0\r\0\n\0\x3d\xd8\x00\xde", "go|\xf0\x9f\x98\x80|");
  CHECK("\xfe\xff\0g\0o\0\n\xd8\x3d\0x", "go|BINARY|");
  CHECK("\xff\xfe\0\xdc\n\0g\0o\0\n\0g\0o", "BINARY|go|BINARY|");
  CHECK("g\0o\0\n\0", "BINARY|BINARY|");
  CHECK("\xff\ngo", "BINARY|go|");
  CHECK("\xff", "BINARY|");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/line-reader/knows-every-line-end", test_line_ends);
  g_test_add_func("/line-reader/skips-a-long-line-whole", test_long_lines);
  g_test_add_func("/line-reader/tells-text-from-binary", test_binary);
  g_test_add_func("/line-reader/decodes-marks-and-utf-16", test_encodings);
  return g_test_run();
}
