#include "fuzz/fuzz.h"
#include "web/pgn-json.h"

/* Treats the input as the JSON body of a request. It must give either a view of a game or an
 * error, and the same goes for saving that game. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(JsonObject) body = http_parse_json((const char *)data, size, &error);
  g_auto(History) history;
  history_init(&history);
  g_auto(Grader) grader = {0};
  if (body == NULL || !view_read_game(body, &history, &error)) {
    g_assert_nonnull(error);
    return 0;
  }
  json_object_unref(view_write(&history, &grader));
  history_go_to(&history, history_length(&history));
  g_autoptr(JsonObject) saved = pgn_json_export(&history, &grader, body, &error);
  g_assert_true((saved == NULL) == (error != NULL));
  return 0;
}
