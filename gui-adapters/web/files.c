#include "web/files.h"

#include "io/line-reader.h"
#include "pgn/parser.h"
#include "pgn/writer.h"

#define MOST_GAMES 10000

typedef struct {
  const Rules *assumed;
  History history;
  JsonArray *games;
  gboolean more;
} Shelf;

static void add_text(JsonObject *entry, const char *key, const char *text) {
  g_autofree char *printable = text_printable(word_of(text), 300);
  json_object_set_string_member(entry, key, printable);
}

static void on_game(const PgnGame *game, gpointer data) {
  Shelf *shelf = data;
  shelf->more = json_array_get_length(shelf->games) == MOST_GAMES;
  const Record *record = &game->record;
  /* Without tags, only legal moves and a result tell a game from other text. */
  if (shelf->more ||
      !(game->has_tags || (game->whole && record->moves->len > 0 &&
                           record_get_game(record, shelf->assumed, &shelf->history, NULL))))
    return;
  JsonObject *entry = json_object_new();
  add_text(entry, "white", record_tag(record, TAG_WHITE));
  add_text(entry, "black", record_tag(record, TAG_BLACK));
  add_text(entry, "round", record_tag(record, TAG_ROUND));
  add_text(entry, "result", record_tag(record, TAG_RESULT));
  add_text(entry, "forfeit",
           record_termination(record) != TERMINATION_NORMAL ? record->comment->str : "");
  g_autoptr(GError) error = NULL;
  if (game->fault != NULL)
    add_text(entry, "error", game->fault);
  else if (record_get_game(record, shelf->assumed, &shelf->history, &error))
    json_object_set_object_member(entry, "game", view_write_game(&shelf->history));
  else
    add_text(entry, "error", error->message);
  json_array_add_object_element(shelf->games, entry);
}

JsonObject *files_open(const char *bytes, gsize length, const Rules *assumed) {
  Shelf shelf = {.assumed = assumed, .games = json_array_new()};
  history_init(&shelf.history);
  g_auto(PgnParser) parser;
  pgn_parser_init(&parser, on_game, &shelf);
  g_autoptr(LineReader) reader = line_reader_new(LINE_LIMIT);
  line_reader_feed(reader, length > 0 ? bytes : "", length);
  line_reader_feed(reader, "", 0);
  for (Line line; !shelf.more && line_reader_next(reader, &line);)
    pgn_parser_feed(&parser, &line);
  pgn_parser_finish(&parser);
  history_clear(&shelf.history);

  JsonObject *reply = json_object_new();
  json_object_set_array_member(reply, "games", shelf.games);
  json_object_set_boolean_member(reply, "more", shelf.more);
  return reply;
}

JsonObject *files_save(const History *history, Grader *grader, const char *white,
                       const char *black) {
  g_auto(Record) record;
  record_init(&record);
  record_set_game(&record, history);
  g_string_assign(record.tags[TAG_EVENT], "Casual game");
  g_string_assign(record.tags[TAG_ROUND], "-");
  g_autofree char *first = text_printable(word_of(white), 200);
  g_autofree char *second = text_printable(word_of(black), 200);
  g_string_assign(record.tags[TAG_WHITE], first);
  g_string_assign(record.tags[TAG_BLACK], second);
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
