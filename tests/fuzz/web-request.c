#include "fuzz/fuzz.h"
#include "web/view.h"

/* Treats the input as the JSON body of a request. It must give either a view of a game or an
 * error. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(JsonObject) body = http_parse_json((const char *)data, size, &error);
  g_auto(History) history;
  history_init(&history);
  g_auto(Grader) grader = {0};
  if (body != NULL && view_read_game(body, &history, &error))
    json_object_unref(view_write(&history, &grader));
  else
    g_assert_nonnull(error);
  return 0;
}
