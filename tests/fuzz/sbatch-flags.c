#include "match/run/sbatch-flags.h"

#include "fuzz/fuzz.h"

/* Parses the input as the value of -sbatch. A refusal must give its cause, and the throttle must be
 * fit to follow the indexes of --array. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autofree char *text = g_strndup((const char *)data, size);
  g_auto(SbatchFlags) flags;
  g_autoptr(GError) error = NULL;
  if (!sbatch_flags_parse(&flags, text, &error)) {
    g_assert_nonnull(error);
    return 0;
  }
  g_assert_no_error(error);
  g_assert_true(flags.throttle[0] == '\0' || flags.throttle[0] == '%');
  for (guint i = 0; i < flags.common->len; i++)
    g_assert_nonnull(flags.common->pdata[i]);
  return 0;
}
