#include "web/pgn-json.h"

#include "io/line-reader.h"
#include "pgn/parser.h"
#include "pgn/writer.h"

#define MAX_GAMES 10000
#define MAX_IMPORTED_TEXT_LENGTH 300
#define MAX_EXPORTED_NAME_LENGTH 200

/* The state of one call of pgn_json_import. */
typedef struct {
  const Rules *default_rules;
  History history; /* reused to replay each game */
  JsonArray *games;
  gboolean more; /* a game was found after the first MAX_GAMES */
} Import;

static void set_printable(JsonObject *entry, const char *key, const char *text) {
  g_autofree char *printable = text_printable(word_of(text), MAX_IMPORTED_TEXT_LENGTH);
  json_object_set_string_member(entry, key, printable);
}

/* The parser reports any text as a game. Text without tags is believed to be one only if it has
 * moves, all of them legal, and a result. */
static gboolean is_really_a_game(Import *import, const PgnGame *game) {
  if (game->has_tags)
    return TRUE;
  return game->has_end && game->record.moves->len > 0 &&
         record_replay(&game->record, import->default_rules, &import->history, NULL);
}

static void on_game(const PgnGame *game, gpointer data) {
  Import *import = data;
  import->more = json_array_get_length(import->games) == MAX_GAMES;
  if (import->more || !is_really_a_game(import, game))
    return;
  const Record *record = &game->record;
  JsonObject *entry = json_object_new();
  set_printable(entry, "white", record_tag(record, TAG_WHITE));
  set_printable(entry, "black", record_tag(record, TAG_BLACK));
  set_printable(entry, "round", record_tag(record, TAG_ROUND));
  set_printable(entry, "result", record_tag(record, TAG_RESULT));
  set_printable(entry, "forfeit",
                record_termination(record) != TERMINATION_NORMAL ? record->comment->str : "");
  g_autoptr(GError) error = NULL;
  if (game->syntax_error != NULL)
    set_printable(entry, "error", game->syntax_error);
  else if (record_replay(record, import->default_rules, &import->history, &error))
    json_object_set_object_member(entry, "game", view_write_game(&import->history));
  else
    set_printable(entry, "error", error->message);
  json_array_add_object_element(import->games, entry);
}

JsonObject *pgn_json_import(const char *bytes, gsize length, const Rules *default_rules) {
  Import import = {.default_rules = default_rules, .games = json_array_new()};
  history_init(&import.history);
  g_auto(PgnParser) parser;
  pgn_parser_init(&parser, on_game, &import);
  g_autoptr(LineReader) reader = line_reader_new(LINE_LIMIT);
  line_reader_feed(reader, length > 0 ? bytes : "", length);
  line_reader_feed(reader, "", 0); /* No bytes mark the end of the input. */
  Line line;
  while (!import.more && line_reader_next(reader, &line))
    pgn_parser_feed(&parser, &line);
  pgn_parser_finish(&parser);
  history_clear(&import.history);

  JsonObject *reply = json_object_new();
  json_object_set_array_member(reply, "games", import.games);
  json_object_set_boolean_member(reply, "more", import.more);
  return reply;
}

JsonObject *pgn_json_export(const History *history, Grader *grader, const char *white,
                            const char *black) {
  g_auto(Record) record;
  record_init(&record);
  record_set_from_history(&record, history);
  g_string_assign(record.tags[TAG_EVENT], "Casual game");
  g_string_assign(record.tags[TAG_ROUND], "-");
  g_autofree char *white_name = text_printable(word_of(white), MAX_EXPORTED_NAME_LENGTH);
  g_autofree char *black_name = text_printable(word_of(black), MAX_EXPORTED_NAME_LENGTH);
  g_string_assign(record.tags[TAG_WHITE], white_name);
  g_string_assign(record.tags[TAG_BLACK], black_name);
  g_string_assign(record.tags[TAG_RESULT], "*");
  if (history_is_over(history)) {
    record_set_winner(&record, rules_winner(&history->rules, &history->position));
    g_string_assign(record.tags[TAG_TERMINATION], termination_names[TERMINATION_NORMAL]);
  }
  grader_run(grader, history, GRADE_NODES);
  g_autoptr(GString) text = g_string_new(NULL);
  pgn_write(&record, history, grader, text);
  JsonObject *reply = json_object_new();
  json_object_set_string_member(reply, "pgn", text->str);
  return reply;
}
