#include "web/board-json.h"

#include "solve/explain.h"

const char *board_json_style_name(MoveStyle style) {
  static const char *const names[] = {[MOVES_TAKE] = "take",
                                      [MOVES_SPLIT_ONLY] = "cut",
                                      [MOVES_TAKE_AND_SPLIT] = "split",
                                      [MOVES_SEVERAL_HEAPS] = "several"};
  return names[style];
}

static gboolean is_legal(const History *history, const Move *move) {
  return rules_check_move(&history->rules, &history->position, move, NULL);
}

/* The heap's size if it is drawn, and otherwise 0, so that no picks are listed for it. */
static guint64 drawn_size(const History *history, gsize heap) {
  guint64 size = history->position.heaps[heap];
  return size <= MAX_DRAWN_MATCHES ? size : 0;
}

/* Sets `move` to `pick`, with `take` in place of anything that it took from that heap. Returns
 * FALSE if that is more takes than a move can have. */
static gboolean combine(const Move *pick, Take take, Move *move) {
  move->n_takes = 0;
  move->split = 0;
  for (guint i = 0; i < pick->n_takes; i++)
    if (pick->takes[i].heap != take.heap)
      move->takes[move->n_takes++] = pick->takes[i];
  if (move->n_takes == MOVE_MAX_TAKES)
    return FALSE;
  guint place = move->n_takes++;
  for (; place > 0 && move->takes[place - 1].heap > take.heap; place--)
    move->takes[place] = move->takes[place - 1];
  move->takes[place] = take;
  return TRUE;
}

static void write_takes(JsonWriter *json, const History *history, gsize heap, const Move *pick) {
  json_begin_array(json);
  for (guint64 amount = 1; amount <= drawn_size(history, heap); amount++) {
    Move move;
    if (combine(pick, (Take){heap, amount}, &move) && is_legal(history, &move))
      json_write_number(json, amount);
  }
  json_end_array(json);
}

/* Appends [amount, least, most] for each range of sizes that may be split off after this take. */
static void add_split_ranges(JsonWriter *json, const History *history, Take take) {
  guint64 rest = drawn_size(history, take.heap) - take.amount;
  Move move;
  move_set(&move, take.heap, take.amount);
  for (move.split = 1; move.split < rest; move.split++) {
    guint64 least = move.split;
    while (move.split < rest && is_legal(history, &move))
      move.split++;
    if (move.split == least)
      continue;
    json_begin_array(json);
    json_write_number(json, take.amount);
    json_write_number(json, least);
    json_write_number(json, move.split - 1);
    json_end_array(json);
  }
}

void board_json_add_heap(JsonWriter *json, const History *history, gsize index) {
  const Position *position = &history->position;
  Rules rules = rules_of_heap(&history->rules, position, index);
  MoveStyle style = rules.style;
  if (position->has_games) {
    json_add_object(json, "game");
    json_add_string(json, "name", RULES_SHORT_NAME(&rules));
    json_add_string(json, "title", catalogue_title(RULES_SHORT_NAME(&rules)));
    json_end_object(json);
  }
  json_add_boolean(json, "drawn", position->heaps[index] <= MAX_DRAWN_MATCHES);
  json_add_boolean(json, "dead", !rules_heap_has_move(&history->rules, position, index));
  json_add_string(json, "style", board_json_style_name(style));
  json_write_key(json, "takes");
  write_takes(json, history, index, &(Move){0});
  json_add_array(json, "splits");
  if (style == MOVES_SPLIT_ONLY || style == MOVES_TAKE_AND_SPLIT)
    for (guint64 amount = 0; amount < drawn_size(history, index); amount++)
      add_split_ranges(json, history, (Take){index, amount});
  json_end_array(json);
}

char *board_json_describe_last_move(const History *history) {
  GString *words = g_string_new(NULL);
  Move move;
  if (history->ply > 0 && move_parse(&move, history_move_text(history, history->ply - 1), NULL)) {
    g_auto(Position) before = {0};
    position_copy(&before, &history->start);
    for (guint ply = 0; ply + 1 < history->ply; ply++)
      history_replay(history, ply, &before);
    explain_move(&history->rules, &before, &move, words);
  }
  return g_string_free(words, FALSE);
}

void board_json_add_combinations(JsonWriter *json, const History *history, const Move *pick) {
  json_add_array(json, "takes");
  for (gsize heap = 0; heap < history->position.n_heaps; heap++)
    write_takes(json, history, heap, pick);
  json_end_array(json);
}
