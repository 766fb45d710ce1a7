#include "suite/record.h"

#include <json-glib/json-glib.h>
#include <math.h>

#include "game/notation.h"
#include "json/validator.h"

#define MAX_TEXT_LENGTH 1000

static void write_text(JsonWriter *json, const char *key, const char *text) {
  json_write_key(json, key);
  if (text != NULL)
    json_write_string(json, text);
  else
    json_write_null(json);
}

void record_write_question(const Question *question, JsonWriter *json) {
  g_autoptr(GString) position = g_string_new(NULL);
  position_write(&question->position, position);
  json_write_key(json, "number");
  json_write_number(json, question->number);
  write_text(json, "position", position->str);
  write_text(json, "move", question->move);
  write_text(json, "result", result_name(question->result));
  write_text(json, "detail", question->detail);
  json_write_key(json, "winning");
  json_begin_array(json);
  for (guint i = 0; i < question->winning->len; i++)
    json_write_string(json, question->winning->pdata[i]);
  json_end_array(json);
  json_write_key(json, "winning_count");
  json_write_double(json, question->n_winning);
  json_write_key(json, "legal_count");
  json_write_double(json, question->n_legal);
}

void record_write_rules(const Rules *rules, JsonWriter *json) {
  write_text(json, "rules", rules->name);
  json_write_key(json, "misere");
  json_write_boolean(json, rules->misere);
  json_write_key(json, "max_take");
  json_write_number(json, rules->max_take);
}

void record_write(const Question *question, const Suite *suite, AgentId agent, GString *out) {
  JsonWriter json = {.out = out};
  json_begin_object(&json);
  json_write_key(&json, "version");
  json_write_number(&json, RECORD_VERSION);
  record_write_question(question, &json);
  json_write_key(&json, "ms");
  json_write_number(&json, question->milliseconds);
  record_write_rules(&suite->rules, &json);
  write_text(&json, "suite", suite->digest);
  write_text(&json, "agent", agent.command);
  write_text(&json, "agent_files", program_files_digest(agent.files));
  json_end_object(&json);
  text_append(out, "\n");
}

static gboolean has_type(JsonNode *node, GType type) {
  return node != NULL && JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == type;
}

/* Returns NULL unless the member is a string. */
static const char *get_text(JsonObject *object, const char *key) {
  JsonNode *node = json_object_get_member(object, key);
  return has_type(node, G_TYPE_STRING) ? json_node_get_string(node) : NULL;
}

/* Returns -1 unless the member is an integer. */
static gint64 get_integer(JsonObject *object, const char *key) {
  JsonNode *node = json_object_get_member(object, key);
  return has_type(node, G_TYPE_INT64) ? json_node_get_int(node) : -1;
}

/* Returns NAN unless the member is a number of moves. */
static double get_count(JsonObject *object, const char *key) {
  JsonNode *node = json_object_get_member(object, key);
  gboolean is_number = has_type(node, G_TYPE_INT64) || has_type(node, G_TYPE_DOUBLE);
  return is_number && json_node_get_double(node) >= 1 ? json_node_get_double(node) : NAN;
}

/* The summary shows this text on a terminal, and the file may have been edited. */
static char *copy_printable(const char *text) {
  return text != NULL ? text_printable(word_of(text), MAX_TEXT_LENGTH) : NULL;
}

static gboolean member_error(const char *key, GError **error) {
  return input_error(error, "is not a result of bouton-suite: '%s' is missing or wrong", key);
}

static gboolean check_origin(JsonObject *object, const Suite *suite, GError **error) {
  gint64 version = get_integer(object, "version"), max_take = get_integer(object, "max_take");
  if (version > RECORD_VERSION)
    return input_error(error, "was written by a later version of bouton-suite");
  if (version != RECORD_VERSION)
    return member_error("version", error);
  const char *digest = get_text(object, "suite");
  const char *name = get_text(object, "rules");
  g_autofree char *shown = copy_printable(name);
  JsonNode *misere = json_object_get_member(object, "misere");
  if (name == NULL || max_take < 0 || !has_type(misere, G_TYPE_BOOLEAN))
    return input_error(error, "is not a result of bouton-suite: it does not state its rules");
  const Rules *rules = &suite->rules;
  if (!g_str_equal(name, rules->name) || json_node_get_boolean(misere) != rules->misere ||
      (rules->uses_max_take && (guint64)max_take != rules->max_take))
    return input_error(
        error,
        "is from other rules: it was run with --rules %s --max-take %" G_GINT64_FORMAT
        ", and %s --misere",
        shown, max_take, json_node_get_boolean(misere) ? "with" : "without");
  if (digest == NULL)
    return member_error("suite", error);
  return g_str_equal(digest, suite->digest) ||
         input_error(error, "is from another suite: the positions or their order differ");
}

static gboolean check_agent(JsonObject *object, AgentId agent, GError **error) {
  const char *command = get_text(object, "agent"), *files = get_text(object, "agent_files");
  if (command == NULL)
    return member_error("agent", error);
  if (files != NULL)
    program_files_compare(agent.files, files);
  return g_str_equal(command, agent.command) ||
         input_error(error, "is from another agent: the command, --movetime, --proto or --sandbox "
                            "differs; give this one a file of its own");
}

static gboolean read_winning_moves(JsonObject *object, Question *question) {
  JsonNode *node = json_object_get_member(object, "winning");
  if (node == NULL || !JSON_NODE_HOLDS_ARRAY(node))
    return FALSE;
  JsonArray *moves = json_node_get_array(node);
  for (guint i = 0; i < MIN(json_array_get_length(moves), MAX_SHOWN_MOVES); i++) {
    if (!has_type(json_array_get_element(moves, i), G_TYPE_STRING))
      return FALSE;
    g_ptr_array_add(question->winning, copy_printable(json_array_get_string_element(moves, i)));
  }
  return TRUE;
}

static gboolean read_question(JsonObject *object, const Suite *suite, Question *question,
                              GError **error) {
  question->number = (guint64)get_integer(object, "number");
  if (question->number < 1 || question->number > suite->n_positions)
    return member_error("number", error);
  const char *position = get_text(object, "position");
  if (position == NULL ||
      !notation_parse_position(&suite->rules, &question->position, position, NULL))
    return member_error("position", error);
  while (g_strcmp0(get_text(object, "result"), result_name(question->result)) != 0)
    if (++question->result == N_RESULTS)
      return member_error("result", error);
  gboolean is_fault = question->result >= RESULT_ILLEGAL;
  const char *key = is_fault ? "detail" : "move";
  if (get_text(object, key) == NULL)
    return member_error(key, error);
  *(is_fault ? &question->detail : &question->move) = copy_printable(get_text(object, key));
  question->n_winning = get_count(object, "winning_count");
  question->n_legal = get_count(object, "legal_count");
  return read_winning_moves(object, question) || member_error("winning", error);
}

Question *record_parse(Word line, const Suite *suite, AgentId agent, GError **error) {
  g_autoptr(JsonParser) parser = json_parser_new();
  if (!json_validate_object(line.text, line.length, NULL) ||
      !json_parser_load_from_data(parser, line.text, (gssize)line.length, NULL)) {
    (void)input_error(error, "is not a result of bouton-suite");
    return NULL;
  }
  JsonObject *object = json_node_get_object(json_parser_get_root(parser));
  g_autoptr(Question) question = question_new();
  if (!check_origin(object, suite, error) || !check_agent(object, agent, error) ||
      !read_question(object, suite, question, error))
    return NULL;
  return g_steal_pointer(&question);
}
