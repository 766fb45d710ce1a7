#include "fuzz/fuzz.h"
#include "match/config/config.h"

/* As a command line, a word a line, and as a file of entrants. Parsing starts no program. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autofree char *text = g_strndup((const char *)data, size);
  g_autofree char *line = g_strconcat("bouton-match\n", text, NULL);
  g_auto(GStrv) words = g_strsplit(line, "\n", -1);
  char *from_file[] = {"bouton-match", "-engines", (char *)fuzz_file(data, size), NULL};
  /* The input must not choose a file to read. */
  for (int pass = strstr(line, "engines") != NULL; pass < 2; pass++) {
    g_autoptr(GError) error = NULL;
    g_auto(Config) config;
    gboolean sound = config_parse(&config, pass == 0 ? words : from_file, &error);
    g_assert_cmpint(sound, ==, error == NULL);
  }
  return 0;
}
