#include "web/view.h"

#include "solve/explain.h"

/* For each part of a view, so that a click is answered at once. Work is kept, so it adds up. */
#define VIEW_EFFORT (3 * NODES_PER_MS)
#define MOST_HEAPS 200
#define MOST_PLIES 10000
/* The page draws a heap as matches up to this size. */
#define MOST_DRAWN 60

gboolean view_read_game(JsonObject *body, History *history, GError **error) {
  Rules rules;
  rules_init(&rules);
  const char *name = rules.name, *position = "startpos", *moves = "", *play = NULL;
  guint64 ply = G_MAXINT32;
  if (!http_get_text(body, "rules", &name, error) ||
      !http_get_flag(body, "misere", &rules.misere, error) ||
      !http_get_count(body, "maxTake", MAX_TAKE_LIMIT, &rules.max_take, error) ||
      !http_get_text(body, "position", &position, error) ||
      !http_get_text(body, "moves", &moves, error) ||
      !http_get_count(body, "ply", G_MAXINT32, &ply, error) ||
      !http_get_text(body, "play", &play, error) || !rules_set_name(&rules, word_of(name), error) ||
      !history_read(history, &rules, position, error) || !history_play_all(history, moves, error))
    return FALSE;
  if (history->position.n_heaps > MOST_HEAPS)
    return input_error(error, "the page shows at most %d heaps", MOST_HEAPS);
  history_go_to(history, (guint)ply);
  return (play == NULL || history_play(history, word_of(play), error)) &&
         (history_length(history) <= MOST_PLIES ||
          input_error(error, "the page shows at most %d moves", MOST_PLIES));
}

static void set_text(JsonObject *object, const char *key, GString *text) {
  json_object_set_string_member(object, key, text_skip_blanks(text->str));
  text_clear(text);
}

JsonObject *view_write_game(const History *history) {
  JsonObject *game = json_object_new();
  g_autoptr(GString) text = g_string_new(NULL);
  json_object_set_string_member(game, "rules", history->rules.name);
  json_object_set_boolean_member(game, "misere", history->rules.misere);
  json_object_set_int_member(game, "maxTake", (gint64)history->rules.max_take);
  position_write(&history->start, text);
  set_text(game, "position", text);
  json_object_set_string_member(game, "moves", text_skip_blanks(history->moves->str));
  json_object_set_int_member(game, "ply", history->ply);
  return game;
}

static JsonObject *write_heap(const History *history, gsize index, Solver *solver) {
  JsonObject *heap = json_object_new();
  g_autoptr(GString) text = g_string_new(NULL);
  guint64 size = history->position.heaps[index], value;
  json_object_set_string_member(heap, "label", LABEL(index));
  text_append_number(text, size);
  set_text(heap, "size", text);
  json_object_set_null_member(heap, "value");
  if (solver_nimsum_decides(solver) && solver_value(solver, size, &value) == NIMSUM_KNOWN) {
    text_append_number(text, value);
    set_text(heap, "value", text);
  }
  json_object_set_boolean_member(heap, "drawn", size <= MOST_DRAWN);
  JsonArray *takes = json_array_new();
  for (guint64 amount = 1; size <= MOST_DRAWN && amount <= size; amount++) {
    Move move;
    move_set(&move, index, amount);
    if (rules_check_move(&history->rules, &history->position, &move, NULL))
      json_array_add_int_element(takes, (gint64)amount);
  }
  json_object_set_array_member(heap, "takes", takes);
  return heap;
}

static void add_solution(JsonObject *view, const Position *position, Solver *solver) {
  g_autoptr(GString) text = g_string_new(NULL);
  Verdict verdict;
  solver_solve(solver, position, &verdict);
  json_object_set_string_member(view, "outcome", outcome_name(verdict.outcome));
  if (verdict.move.n_takes > 0)
    move_write(&verdict.move, text);
  set_text(view, "best", text);
  explain_move(position, &verdict.move, text);
  set_text(view, "bestInWords", text);
  effort_begin(solver_effort(solver), VIEW_EFFORT, EFFORT_UNLIMITED);
  explain_reason(solver, position, text);
  set_text(view, "why", text);
  effort_begin(solver_effort(solver), VIEW_EFFORT, EFFORT_UNLIMITED);
  if (verdict.outcome == OUTCOME_WIN && verdict.move.n_takes > 0)
    solver_write_winning(solver, position, text);
  set_text(view, "winning", text);
}

static JsonArray *write_plies(const History *history, Grader *grader) {
  grader_run(grader, history, VIEW_EFFORT);
  JsonArray *plies = json_array_new();
  for (guint ply = 0; ply <= history_length(history); ply++) {
    JsonObject *entry = json_object_new();
    Side mover = history_mover(history, ply);
    Outcome outcome = grader_outcome(grader, ply);
    json_object_set_int_member(entry, "side", mover);
    if (outcome == OUTCOME_UNKNOWN)
      json_object_set_null_member(entry, "leader");
    else
      json_object_set_int_member(entry, "leader", outcome == OUTCOME_WIN ? mover : !mover);
    json_object_set_boolean_member(entry, "mistake",
                                   ply < history_length(history) &&
                                       grader_grade(grader, ply) == GRADE_MISTAKE);
    json_array_add_object_element(plies, entry);
  }
  return plies;
}

JsonObject *view_write(const History *history, Grader *grader) {
  static const char *const styles[] = {[MOVES_TAKE] = "take",
                                       [MOVES_CUT] = "cut",
                                       [MOVES_SPLIT] = "split",
                                       [MOVES_SEVERAL] = "several"};
  JsonObject *view = json_object_new();
  json_object_set_object_member(view, "game", view_write_game(history));
  g_autoptr(GString) text = g_string_new(NULL);
  rules_describe(&history->rules, text);
  if (history->position.has_limit && history->position.limit > 0)
    g_string_append_printf(text, " This move takes at most %" G_GUINT64_FORMAT ".",
                           history->position.limit);
  set_text(view, "description", text);
  json_object_set_string_member(view, "style", styles[history->rules.style]);
  json_object_set_boolean_member(view, "cuts", history->rules.has_pure_split);
  json_object_set_boolean_member(view, "over", history_is_over(history));

  Solver *solver = grader_solver(grader, &history->rules);
  effort_begin(solver_effort(solver), VIEW_EFFORT, EFFORT_UNLIMITED);
  JsonArray *heaps = json_array_new();
  for (gsize i = 0; i < history->position.n_heaps; i++)
    json_array_add_object_element(heaps, write_heap(history, i, solver));
  json_object_set_array_member(view, "heaps", heaps);
  add_solution(view, &history->position, solver);
  json_object_set_array_member(view, "plies", write_plies(history, grader));
  json_object_set_boolean_member(view, "finished",
                                 rules_is_over(&history->rules, &grader->position));
  return view;
}
