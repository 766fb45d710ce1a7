#include "game/history.h"

#include "game/notation.h"

void history_init(History *history) {
  *history =
      (History){.moves = g_string_new(NULL), .ends = g_array_new(FALSE, FALSE, sizeof(gsize))};
}

void history_clear(History *history) {
  position_clear(&history->start);
  position_clear(&history->position);
  g_string_free(history->moves, TRUE);
  g_array_unref(history->ends);
}

/* Where the first `plies` moves end. */
static gsize end_of(const History *history, guint plies) {
  return plies == 0 ? 0 : g_array_index(history->ends, gsize, plies - 1);
}

static void forget_later_moves(History *history) {
  if (history->ply == history_length(history))
    return;
  g_string_truncate(history->moves, end_of(history, history->ply));
  g_array_set_size(history->ends, history->ply);
}

static void begin(History *history, const Rules *rules) {
  history->rules = *rules;
  position_copy(&history->position, &history->start);
  history->ply = 0;
  forget_later_moves(history);
}

void history_begin(History *history, const Rules *rules, const Position *start) {
  position_copy(&history->start, start);
  begin(history, rules);
}

gboolean history_read(History *history, const Rules *rules, const char *text, GError **error) {
  if (!notation_read_start(rules, &history->start, &text, error))
    return FALSE;
  begin(history, rules);
  return history_play_all(history, text, error);
}

void history_write(const History *history, guint plies, GString *out) {
  position_write(&history->start, out);
  if (plies > 0)
    text_append(out, " moves");
  text_append_length(out, history->moves->str, end_of(history, plies));
}

static gboolean remember(const Move *move, gpointer data) {
  History *history = data;
  forget_later_moves(history);
  g_string_append_c(history->moves, ' ');
  move_write(move, history->moves);
  g_array_append_val(history->ends, history->moves->len);
  history->ply++;
  return TRUE;
}

gboolean history_play(History *history, Word word, GError **error) {
  Move move;
  if (!notation_read_move(&history->rules, &history->position, word, &move, error))
    return FALSE;
  rules_play(&history->rules, &history->position, &move);
  return remember(&move, history);
}

gboolean history_play_all(History *history, const char *text, GError **error) {
  return notation_play_moves(&history->rules, &history->position, text, remember, history, error);
}

void history_go_to(History *history, guint ply) {
  if (ply < history->ply) {
    position_copy(&history->position, &history->start);
    history->ply = 0;
  }
  while (history->ply < MIN(ply, history_length(history)))
    history_replay(history, history->ply++, &history->position);
}

Word history_move(const History *history, guint ply) {
  gsize start = end_of(history, ply) + 1;
  return (Word){history->moves->str + start, end_of(history, ply + 1) - start};
}

Side history_mover(const History *history, guint ply) {
  return ply % 2 == 0 ? history->start.side : side_other(history->start.side);
}

void history_replay(const History *history, guint ply, Position *position) {
  Move move;
  move_parse(&move, history_move(history, ply), NULL);
  rules_play(&history->rules, position, &move);
}

gboolean history_is_over(const History *history) {
  return rules_is_over(&history->rules, &history->position);
}
