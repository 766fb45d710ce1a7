#include "fuzz/fuzz.h"
#include "match/config/config.h"

/* Parsing must set an error exactly when it fails. It starts no program. */
static void check_parse(char **argv) {
  g_autoptr(GError) error = NULL;
  g_auto(Config) config;
  gboolean ok = config_parse(&config, argv, &error);
  g_assert_cmpint(ok, ==, error == NULL);
}

/* Parses the input twice: as a command line with one argument on each line, and as a file of
 * entrants. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autofree char *text = g_strndup((const char *)data, size);
  g_autofree char *command_line = g_strconcat("bouton-match\n", text, NULL);
  g_auto(GStrv) argv = g_strsplit(command_line, "\n", -1);
  /* With the flag -engines, the input could choose any file on this machine to read. */
  if (strstr(command_line, "engines") == NULL)
    check_parse(argv);
  check_parse((char *[]){"bouton-match", "-engines", (char *)fuzz_file(data, size), NULL});
  return 0;
}
