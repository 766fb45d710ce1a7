#include "match/html/replay.h"

#include "game/notation.h"
#include "view/board-json.h"

/* One position of a replay, and what happened there. */
typedef struct {
  const Rules *rules;
  Position previous, position; /* In the first step, `previous` has no heaps. */
  Outcome outcome;
  gboolean is_mistake;
  Move played, winning; /* Either may be no move. */
} Step;

static void step_clear(Step *step) {
  position_clear(&step->previous);
  position_clear(&step->position);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Step, step_clear)

void replay_write_rules(JsonWriter *json, const Rules *rules) {
  g_autoptr(GString) description = g_string_new(NULL);
  rules_describe(rules, description);
  json_add_string(json, "rules", rules->name);
  json_add_string(json, "description", description->str);
}

/* Writes nothing if there is no move. */
static void write_move(JsonWriter *json, const char *key, const Step *step, const Move *move) {
  if (move->n_takes == 0)
    return;
  g_autoptr(GString) text = g_string_new(NULL);
  json_add_object(json, key);
  move_write(move, text);
  json_add_string(json, "text", text->str);
  rules_describe_move(step->rules, &step->position, move, text_clear(text));
  json_add_string(json, "words", text->str);
  json_end_object(json);
}

static gboolean has_changed(const Step *step, gsize heap, const HeapState *state) {
  HeapState before = board_heap_state(step->rules, &step->previous, heap);
  return before.size != state->size || before.is_dead != state->is_dead;
}

/* Lists only the heaps that are new or have changed, since a long game may have many. */
static void add_changes(JsonWriter *json, const Step *step) {
  json_add_array(json, "changes");
  for (gsize heap = 0; heap < step->position.n_heaps; heap++) {
    HeapState state = board_heap_state(step->rules, &step->position, heap);
    gboolean is_new = heap >= step->previous.n_heaps;
    if (!is_new && !has_changed(step, heap, &state))
      continue;
    json_begin_object(json);
    json_add_number(json, "heap", heap);
    if (is_new) {
      HeapKind kind = board_heap_kind(step->rules, &step->position, heap);
      board_json_add_kind(json, &kind);
    }
    board_json_add_state(json, &state);
    json_end_object(json);
  }
  json_end_array(json);
}

static void write_step(JsonWriter *json, const Step *step) {
  json_begin_object(json);
  add_changes(json, step);
  if (step->position.has_limit)
    json_add_number(json, "limit", step->position.limit);
  board_json_add_ply(json, step->position.side, step->outcome, step->is_mistake);
  write_move(json, "played", step, &step->played);
  write_move(json, "winning", step, &step->winning);
  json_end_object(json);
}

static void begin_replay(JsonWriter *json, const Rules *rules) {
  json_begin_object(json);
  replay_write_rules(json, rules);
  json_add_array(json, "steps");
}

static void end_replay(JsonWriter *json) {
  json_end_array(json);
  json_end_object(json);
}

/* Sets the step's grade from the outcomes that the standings counted, so that the two agree. A
 * winning move is looked for where the player missed one, by a mistake or by not moving. */
static void grade_step(Step *step, const KeptGame *game, guint ply, Grader *grader) {
  step->outcome = game->outcomes != NULL
                      ? game->outcomes[ply]
                      : solver_outcome(grader_solver(grader, step->rules), &step->position);
  gboolean is_last = ply == game->n_moves || game->outcomes == NULL;
  step->is_mistake =
      !is_last && step->outcome == OUTCOME_WIN && game->outcomes[ply + 1] == OUTCOME_WIN;
  step->winning.n_takes = 0;
  if (step->is_mistake || (is_last && step->outcome == OUTCOME_WIN)) {
    Verdict verdict;
    solver_solve(grader_solver(grader, step->rules), &step->position, &verdict);
    if (verdict.outcome == OUTCOME_WIN)
      step->winning = verdict.move;
  }
}

void replay_write_game(JsonWriter *json, const KeptGame *game, Grader *grader) {
  g_auto(History) history;
  history_init(&history);
  if (game->text == NULL || !history_parse(&history, &game->rules, game->text, NULL)) {
    json_write_null(json);
    return;
  }
  g_auto(Step) step = {.rules = &game->rules};
  position_copy(&step.position, &history.start);
  begin_replay(json, &game->rules);
  for (guint ply = 0; ply <= game->n_moves; ply++) {
    if (ply > 0) {
      position_copy(&step.previous, &step.position);
      history_replay(&history, ply - 1, &step.position);
    }
    if (ply == game->n_moves || !move_parse(&step.played, history_move_text(&history, ply), NULL))
      step.played.n_takes = 0;
    grade_step(&step, game, ply, grader);
    write_step(json, &step);
  }
  end_replay(json);
}

void replay_write_mistake(JsonWriter *json, const Mistake *mistake) {
  g_auto(Step) step = {.rules = &mistake->rules, .outcome = OUTCOME_WIN, .is_mistake = TRUE};
  if (!notation_parse_position(step.rules, &step.position, mistake->position, NULL) ||
      step.position.n_heaps > MAX_REPLAY_HEAPS ||
      !move_parse(&step.played, word_of(mistake->played_move), NULL) ||
      !move_parse(&step.winning, word_of(mistake->winning_move), NULL)) {
    json_write_null(json);
    return;
  }
  begin_replay(json, step.rules);
  write_step(json, &step);
  end_replay(json);
}
