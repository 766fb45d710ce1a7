#include "fuzz/fuzz.h"
#include "web/pgn-json.h"

/* Treats the input as the JSON body of a request. It must give either a view of a game or an
 * error, and the same goes for saving that game. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(json_t) body = http_parse_json((const char *)data, size, &error);
  g_auto(History) history;
  history_init(&history);
  g_auto(Grader) grader = {0};
  if (body == NULL || !view_read_game(body, &history, &error)) {
    g_assert_nonnull(error);
    return 0;
  }
  JsonWriter reply = http_begin_reply();
  view_write(&reply, &history, &grader);
  json_end_object(&reply);
  g_autoptr(json_t) read_back = json_read_object(word_of(reply.out->str), NULL);
  g_assert_nonnull(read_back);
  http_discard_reply(&reply);
  history_go_to(&history, history_length(&history));
  g_autofree char *saved = pgn_json_export(&history, &grader, body, &error);
  g_assert_true((saved == NULL) == (error != NULL));
  return 0;
}
