#include "driver/legal.h"

typedef struct {
  GString *out;
  guint count;
} Listing;

static gboolean add_move(const Move *move, gpointer data) {
  Listing *listing = data;
  g_string_append_c(listing->out, ' ');
  move_write(move, listing->out);
  return ++listing->count <= MAX_TOLD_MOVES;
}

gboolean legal_write_moves(const Rules *rules, const Position *position, GString *out) {
  text_append(out, " searchmoves");
  return rules_each_move(rules, position, add_move, &(Listing){.out = out});
}
