#include "fuzz/fuzz.h"

#include <stdio.h>
#include <unistd.h>

LineReader *fuzz_lines(const guint8 *data, gsize size) {
  LineReader *reader = line_reader_new(LINE_LIMIT);
  line_reader_feed(reader, (const char *)data, size);
  line_reader_feed(reader, "", 0);
  return reader;
}

char *fuzz_rules_and_text(const guint8 *data, gsize size, Rules *rules) {
  g_auto(GStrv) names = catalogue_names();
  guint choice = size > 0 ? data[0] : 0;
  rules_init(rules);
  rules->misere = choice >= 128;
  g_assert_true(rules_set_name(rules, word_of(names[choice % g_strv_length(names)]), NULL));
  return size > 0 ? g_strndup((const char *)data + 1, size - 1) : g_strdup("");
}

const char *fuzz_file(const guint8 *data, gsize size) {
  static FILE *file;
  static char path[32];
  if (file == NULL)
    file = tmpfile();
  g_assert_cmpint(ftruncate(fileno(file), 0), ==, 0);
  g_assert_cmpint(pwrite(fileno(file), data, size, 0), ==, size);
  g_snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
  return path;
}
