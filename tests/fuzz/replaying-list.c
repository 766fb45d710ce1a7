#include "fuzz/fuzz.h"
#include "match/store/replacement.h"

#define N_ENTRANTS 12

/* Parses the input as FILE.replaying. It chooses the entrants whose places have lines of their own,
 * and no others, and only a line without its end is left over. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autofree char *list = g_strndup(size > 0 ? (const char *)data : "", size);
  gboolean replayed[N_ENTRANTS] = {0};
  gsize length = replacement_parse_list(list, replayed, N_ENTRANTS);
  g_assert_true(length == 0 || list[length - 1] == '\n');
  g_assert_null(strchr(list + length, '\n'));
  for (guint i = 0; i < N_ENTRANTS; i++) {
    g_autofree char *line = g_strdup_printf("(\\A|\n)0*%u\n", i + 1);
    g_assert_cmpint(replayed[i], ==, g_regex_match_simple(line, list, G_REGEX_RAW, 0));
  }
  return 0;
}
