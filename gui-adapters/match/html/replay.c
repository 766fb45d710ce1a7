#include "match/html/replay.h"

#include "game/notation.h"
#include "solve/explain.h"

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
  json_write_key(json, "rules");
  json_write_string(json, rules->name);
  json_write_key(json, "description");
  json_write_string(json, description->str);
}

/* The objects that a move takes are found by playing it, as it may shrink heaps that it does not
 * name. They follow what stays of their heap, and come before any part that is split off. */
static void write_picks(JsonWriter *json, const Step *step, const Move *move) {
  g_auto(Position) after = {0};
  position_copy(&after, &step->position);
  rules_play(step->rules, &after, move);
  json_begin_array(json);
  for (gsize heap = 0; heap < step->position.n_heaps; heap++) {
    if (after.heaps[heap] >= step->position.heaps[heap])
      continue;
    guint64 split = heap == move->takes[0].heap ? move->split : 0;
    json_begin_array(json);
    json_write_number(json, heap);
    json_write_number(json, after.heaps[heap]);
    json_write_number(json, step->position.heaps[heap] - after.heaps[heap] - split);
    json_end_array(json);
  }
  json_end_array(json);
}

/* Writes nothing if there is no move. */
static void write_move(JsonWriter *json, const char *key, const Step *step, const Move *move) {
  if (move->n_takes == 0)
    return;
  g_autoptr(GString) text = g_string_new(NULL);
  json_write_key(json, key);
  json_begin_object(json);
  json_write_key(json, "text");
  move_write(move, text);
  json_write_string(json, text->str);
  json_write_key(json, "words");
  explain_move(step->rules, &step->position, move, text_clear(text));
  json_write_string(json, text->str);
  json_write_key(json, "picks");
  write_picks(json, step, move);
  json_end_object(json);
}

/* Says how a heap is to be drawn: whether its row may be split and, in a sum, which game it
 * follows. */
static void write_heap_kind(JsonWriter *json, const Step *step, gsize heap) {
  Rules rules = rules_of_heap(step->rules, &step->position, heap);
  json_begin_object(json);
  if (rules.style == MOVES_SPLIT_ONLY || rules.style == MOVES_TAKE_AND_SPLIT) {
    json_write_key(json, "style");
    json_write_string(json, "split");
  }
  if (step->position.has_games) {
    json_write_key(json, "game");
    json_begin_object(json);
    json_write_key(json, "name");
    json_write_string(json, RULES_SHORT_NAME(&rules));
    json_write_key(json, "title");
    json_write_string(json, catalogue_title(RULES_SHORT_NAME(&rules)));
    json_end_object(json);
  }
  json_end_object(json);
}

static void write_changed_heaps(JsonWriter *json, const Step *step) {
  const Position *before = &step->previous, *after = &step->position;
  json_begin_array(json);
  for (gsize heap = 0; heap < after->n_heaps; heap++) {
    if (heap < before->n_heaps && before->heaps[heap] == after->heaps[heap])
      continue;
    json_begin_array(json);
    json_write_string(json, LABEL(heap));
    json_write_number(json, after->heaps[heap]);
    if (heap >= before->n_heaps)
      write_heap_kind(json, step, heap);
    json_end_array(json);
  }
  json_end_array(json);
}

static gboolean is_dead(const Rules *rules, const Position *position, gsize heap) {
  return heap < position->n_heaps && position->heaps[heap] > 0 &&
         !rules_heap_has_move(rules, position, heap);
}

/* Lists only the changes, since a long game may have many dead heaps. Writes nothing if there is
 * none. */
static void write_dead_changes(JsonWriter *json, const Step *step) {
  gboolean has_begun = FALSE;
  for (gsize heap = 0; heap < step->position.n_heaps; heap++) {
    if (is_dead(step->rules, &step->previous, heap) == is_dead(step->rules, &step->position, heap))
      continue;
    if (!has_begun) {
      json_write_key(json, "deadChanges");
      json_begin_array(json);
      has_begun = TRUE;
    }
    json_write_number(json, heap);
  }
  if (has_begun)
    json_end_array(json);
}

static void write_step(JsonWriter *json, const Step *step) {
  Side side = step->position.side;
  json_begin_object(json);
  json_write_key(json, "changes");
  write_changed_heaps(json, step);
  write_dead_changes(json, step);
  if (step->position.has_limit) {
    json_write_key(json, "limit");
    json_write_number(json, step->position.limit);
  }
  json_write_key(json, "side");
  json_write_number(json, side);
  json_write_key(json, "leader");
  if (step->outcome == OUTCOME_UNKNOWN)
    json_write_null(json);
  else
    json_write_number(json, step->outcome == OUTCOME_WIN ? side : side_other(side));
  json_write_key(json, "mistake");
  json_write_boolean(json, step->is_mistake);
  write_move(json, "played", step, &step->played);
  write_move(json, "winning", step, &step->winning);
  json_end_object(json);
}

static void begin_replay(JsonWriter *json, const Rules *rules) {
  json_begin_object(json);
  replay_write_rules(json, rules);
  json_write_key(json, "steps");
  json_begin_array(json);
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
      step.position.n_heaps > MAX_DRAWN_HEAPS ||
      !move_parse(&step.played, word_of(mistake->played_move), NULL) ||
      !move_parse(&step.winning, word_of(mistake->winning_move), NULL)) {
    json_write_null(json);
    return;
  }
  begin_replay(json, step.rules);
  write_step(json, &step);
  end_replay(json);
}
