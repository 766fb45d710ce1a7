#include "web/pgn-json.h"

#include <errno.h>
#include <stdio.h>

#include "io/line-reader.h"
#include "pgn/parser.h"
#include "pgn/writer.h"

#define MAX_GAMES 10000
#define MAX_IMPORTED_TEXT_LENGTH 300
#define MAX_EXPORTED_NAME_LENGTH 200
/* The longest comment that pgn_write keeps. */
#define MAX_REASON_LENGTH 1000
#define MAX_FILE_BYTES (16 << 20)
/* The server answers nothing else while it lists a file, so mistakes are counted only this long. */
#define MAX_GRADING_SECONDS 2

/* The state of one call of pgn_json_import. */
typedef struct {
  const Rules *default_rules;
  History history; /* reused to replay each game */
  Grader grader;
  gint64 grading_deadline;
  JsonWriter *json;
  guint n_games;
  gboolean more; /* a game was found after the first MAX_GAMES */
} Import;

static void set_printable(JsonWriter *json, const char *key, const char *text) {
  g_autofree char *printable = text_printable(word_of(text), MAX_IMPORTED_TEXT_LENGTH);
  json_add_string(json, key, printable);
}

/* The parser reports any text as a game. Text without tags is believed to be one only if it has
 * moves, all of them legal, and a result. */
static gboolean is_really_a_game(Import *import, const PgnGame *game) {
  if (game->has_tags)
    return TRUE;
  return game->has_end && game->record.moves->len > 0 &&
         record_replay(&game->record, import->default_rules, &import->history, NULL);
}

/* Adds each side's number of proven mistakes, and whether every move could be graded. */
static void add_mistakes(Import *import) {
  JsonWriter *json = import->json;
  const History *history = &import->history;
  guint64 counts[2] = {0};
  gboolean is_graded = FALSE;
  if (g_get_monotonic_time() < import->grading_deadline) {
    is_graded = grader_run(&import->grader, history, GRADE_NODES);
    for (guint ply = 0; ply < history_length(history); ply++)
      counts[history_mover(history, ply)] += grader_grade(&import->grader, ply) == GRADE_MISTAKE;
    is_graded = is_graded && grader_outcome(&import->grader, 0) != OUTCOME_UNKNOWN;
  }
  json_add_array(json, "mistakes");
  json_write_number(json, counts[SIDE_P1]);
  json_write_number(json, counts[SIDE_P2]);
  json_end_array(json);
  json_add_boolean(json, "graded", is_graded);
}

static void on_game(const PgnGame *game, gpointer data) {
  Import *import = data;
  import->more = import->n_games == MAX_GAMES;
  if (import->more || !is_really_a_game(import, game))
    return;
  const Record *record = &game->record;
  JsonWriter *json = import->json;
  import->n_games++;
  json_begin_object(json);
  set_printable(json, "white", record_tag(record, TAG_WHITE));
  set_printable(json, "black", record_tag(record, TAG_BLACK));
  set_printable(json, "round", record_tag(record, TAG_ROUND));
  set_printable(json, "result", record_tag(record, TAG_RESULT));
  set_printable(json, "event", record_tag(record, TAG_EVENT));
  set_printable(json, "date", record_tag(record, TAG_DATE));
  Termination termination = record_termination(record);
  gboolean is_forfeit = termination != TERMINATION_NORMAL;
  set_printable(json, "termination",
                is_forfeit ? termination_names[termination] : record_tag(record, TAG_TERMINATION));
  set_printable(json, "forfeit", is_forfeit ? record->comment->str : "");
  g_autoptr(GError) error = NULL;
  if (game->syntax_error != NULL) {
    set_printable(json, "error", game->syntax_error);
  } else if (record_replay(record, import->default_rules, &import->history, &error)) {
    view_add_game(json, &import->history);
    add_mistakes(import);
  } else {
    set_printable(json, "error", error->message);
  }
  json_end_object(json);
}

guint pgn_json_import(JsonWriter *json, const char *bytes, gsize length,
                      const Rules *default_rules) {
  Import import = {.default_rules = default_rules, .json = json};
  json_add_array(json, "games");
  import.grading_deadline = g_get_monotonic_time() + MAX_GRADING_SECONDS * G_TIME_SPAN_SECOND;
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
  grader_clear(&import.grader);

  json_end_array(json);
  json_add_boolean(json, "more", import.more);
  return import.n_games;
}

char *pgn_json_read_file(const char *path, const Rules *default_rules, GError **error) {
  g_autofree char *shown_path = g_filename_display_name(path);
  g_autofree char *bytes = g_malloc(MAX_FILE_BYTES + 1);
  FILE *file = fopen(path, "rb");
  gsize length = file != NULL ? fread(bytes, 1, MAX_FILE_BYTES + 1, file) : 0;
  int failure = file == NULL || ferror(file) ? errno : 0;
  if (file != NULL)
    (void)fclose(file);
  if (failure != 0) {
    (void)host_error(error, "cannot read %s: %s", shown_path, g_strerror(failure));
    return NULL;
  }
  g_autoptr(GString) members = g_string_new(NULL);
  JsonWriter *json = &(JsonWriter){.out = members};
  if (pgn_json_import(json, bytes, MIN(length, MAX_FILE_BYTES), default_rules) == 0) {
    (void)input_error(error, "%s holds no PGN games", shown_path);
    return NULL;
  }
  g_autofree char *name = g_filename_display_basename(path);
  set_printable(json, "name", name);
  json_add_boolean(json, "truncated", length > MAX_FILE_BYTES);
  return g_string_free(g_steal_pointer(&members), FALSE);
}

/* Copies a member of the request over `text`, unless it is absent or empty. */
static gboolean read_text(json_t *body, const char *key, gsize max_length, GString *text,
                          GError **error) {
  const char *value = "";
  if (!http_get_string(body, key, &value, error))
    return FALSE;
  g_autofree char *printable = text_printable(word_of(value), max_length);
  if (*printable != '\0')
    g_string_assign(text, printable);
  return TRUE;
}

/* Puts what the request says of the game in place of what the record has. */
static gboolean read_details(json_t *body, Record *record, GError **error) {
  static const char *const keys[N_TAGS] = {
      [TAG_EVENT] = "event",
      [TAG_DATE] = "date",
      [TAG_ROUND] = "round",
      [TAG_WHITE] = "white",
      [TAG_BLACK] = "black",
      [TAG_RESULT] = "result",
      [TAG_TERMINATION] = "termination",
  };
  for (Tag tag = 0; tag < N_TAGS; tag++)
    if (keys[tag] != NULL &&
        !read_text(body, keys[tag], MAX_EXPORTED_NAME_LENGTH, record->tags[tag], error))
      return FALSE;
  /* The result also ends the moves, where any other text would be read as one of them. */
  const char *const results[] = {"1-0", "0-1", "1/2-1/2", "*", NULL};
  if (!g_strv_contains(results, record_tag(record, TAG_RESULT)))
    return input_error(error, "result must be 1-0, 0-1, 1/2-1/2 or *");
  return read_text(body, "reason", MAX_REASON_LENGTH, record->comment, error);
}

char *pgn_json_export(const History *history, Grader *grader, json_t *body, GError **error) {
  g_auto(Record) record;
  record_init(&record);
  record_set_from_history(&record, history);
  g_string_assign(record.tags[TAG_EVENT], RECORD_CASUAL_EVENT);
  g_string_assign(record.tags[TAG_ROUND], "-");
  g_string_assign(record.tags[TAG_RESULT], "*");
  if (history_is_over(history)) {
    record_set_winner(&record, rules_winner(&history->rules, &history->position));
    g_string_assign(record.tags[TAG_TERMINATION], termination_names[TERMINATION_NORMAL]);
  }
  if (!read_details(body, &record, error))
    return NULL;
  grader_run(grader, history, GRADE_NODES);
  GString *text = g_string_new(NULL);
  pgn_write(&record, history, grader, text);
  return g_string_free(text, FALSE);
}
