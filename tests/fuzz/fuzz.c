#include "fuzz/fuzz.h"

#include <stdio.h>
#include <unistd.h>

LineReader *fuzz_lines(const guint8 *data, gsize size) {
  LineReader *reader = line_reader_new(LINE_LIMIT);
  line_reader_feed(reader, (const char *)data, size);
  line_reader_feed(reader, "", 0);
  return reader;
}

static void choose_game(const char *line, Rules *rules) {
  rules_init(rules);
  rules->misere = g_str_has_prefix(line, FUZZ_MISERE);
  const char *name = rules->misere ? line + strlen(FUZZ_MISERE) : line;
  if (rules_set_name(rules, word_of(name), NULL))
    return;
  g_auto(GStrv) names = catalogue_names();
  name = names[g_str_hash(name) % g_strv_length(names)];
  g_assert_true(rules_set_name(rules, word_of(name), NULL));
}

char *fuzz_rules_and_text(const guint8 *data, gsize size, Rules *rules) {
  g_autofree char *input = size > 0 ? g_strndup((const char *)data, size) : g_strdup("");
  gsize length = strcspn(input, "\n");
  g_autofree char *line = g_strndup(input, length);
  choose_game(line, rules);
  return g_strdup(input[length] == '\n' ? input + length + 1 : "");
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
