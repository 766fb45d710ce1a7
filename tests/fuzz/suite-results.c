#include "fuzz/fuzz.h"
#include "suite/results-file.h"
#include "suite/summary.h"

/* Resumes from the file, and returns its summary, or NULL if the file is refused. */
static char *resume(const char *path) {
  Suite suite = {.n_positions = 20, .digest = "0123456789abcdef"};
  rules_init(&suite.rules);
  g_auto(Score) score = {0};
  g_auto(ResultsFile) file = {0};
  g_autoptr(GError) error = NULL;
  g_autoptr(ProgramFiles) files =
      program_files_new(&(Launch){.argv = (char *[]){"unix:agent", NULL}}, NULL, NULL);
  if (!results_file_open(&file, path, &suite, (AgentId){"agent", files}, TRUE, &score, &error)) {
    g_assert_nonnull(error);
    return NULL;
  }
  g_assert_cmpuint(tally_graded(&score.total), <=, suite.n_positions);
  GString *summary = g_string_new(NULL);
  summary_write_text(&suite, &score, summary);
  summary_write_json(&suite, &score, summary);
  g_assert_true(g_utf8_validate(summary->str, -1, NULL));
  return g_string_free(summary, FALSE);
}

/* Resuming may mend the file's end. A second time must find the same results, or refuse it again.
 */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  const char *path = fuzz_file(data, size);
  g_autofree char *first = resume(path);
  g_autofree char *second = resume(path);
  g_assert_cmpstr(first, ==, second);
  return 0;
}
