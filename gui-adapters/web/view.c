#include "web/view.h"

#include "solve/explain.h"
#include "web/board-json.h"

/* The solver's budget for each part of a view. It is small so that a click is answered at once. The
 * solver keeps its tables, so a later view may prove what an earlier one could not. */
#define VIEW_NODES (3 * NODES_PER_MS)
#define THOROUGH_NODES (4000 * NODES_PER_MS)
#define MAX_HEAPS 200
#define MAX_PLIES 10000

gboolean view_read_game(JsonObject *body, History *history, GError **error) {
  g_auto(Rules) rules;
  rules_init(&rules);
  const char *name = rules.name, *position = "startpos", *moves = "", *play = NULL;
  guint64 ply = G_MAXINT32; /* By default the game stands after its last move. */
  if (!http_get_string(body, "rules", &name, error) ||
      !http_get_boolean(body, "misere", &rules.misere, error) ||
      !http_get_number(body, "maxTake", MAX_TAKE_LIMIT, &rules.max_take, error) ||
      !http_get_string(body, "position", &position, error) ||
      !http_get_string(body, "moves", &moves, error) ||
      !http_get_number(body, "ply", G_MAXINT32, &ply, error) ||
      !http_get_string(body, "play", &play, error))
    return FALSE;
  if (!rules_set_name(&rules, word_of(name), error) ||
      !history_parse(history, &rules, position, error) || !history_play_all(history, moves, error))
    return FALSE;
  if (history->position.n_heaps > MAX_HEAPS)
    return limit_error(error, "the page shows at most %d heaps", MAX_HEAPS);
  history_go_to(history, (guint)ply);
  if (play != NULL && !history_play(history, word_of(play), error))
    return FALSE;
  if (history_length(history) > MAX_PLIES)
    return limit_error(error, "the page shows at most %d moves", MAX_PLIES);
  return TRUE;
}

/* Stores the text as a string member, and empties the buffer for its next use. */
static void flush_to_member(JsonObject *object, const char *key, GString *text) {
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
  flush_to_member(game, "position", text);
  json_object_set_string_member(game, "moves", text_skip_blanks(history->moves->str));
  json_object_set_int_member(game, "ply", history->ply);
  return game;
}

/* Sizes and nim-values are sent as strings, because JavaScript's numbers are exact only to 2^53. */
static JsonObject *write_heap(const History *history, gsize index, Solver *solver) {
  JsonObject *heap = json_object_new();
  g_autoptr(GString) text = g_string_new(NULL);
  guint64 size = history->position.heaps[index];
  json_object_set_string_member(heap, "label", LABEL(index));
  text_append_number(text, size);
  flush_to_member(heap, "size", text);
  json_object_set_null_member(heap, "value");
  UInt128 value;
  if (solver_nimsum_decides(solver) &&
      solver_value_at(solver, &history->position, index, &value) == NIMSUM_KNOWN) {
    uint128_write(value, text);
    flush_to_member(heap, "value", text);
  }
  board_json_add_heap(heap, history, index);
  return heap;
}

/* Returns FALSE if the outcome or the list of winning moves is unknown. */
static gboolean add_solution(JsonObject *view, const Position *position, Solver *solver,
                             const Verdict *verdict, guint64 nodes) {
  g_autoptr(GString) text = g_string_new(NULL);
  json_object_set_string_member(view, "outcome", outcome_name(verdict->outcome));
  if (verdict->move.n_takes > 0)
    move_write(&verdict->move, text);
  flush_to_member(view, "best", text);
  explain_move(solver_rules(solver), position, &verdict->move, text);
  flush_to_member(view, "bestInWords", text);
  explain_reason(solver, position, verdict, text);
  flush_to_member(view, "why", text);
  gboolean is_known = verdict->outcome != OUTCOME_UNKNOWN;
  effort_begin(solver_effort(solver), nodes, EFFORT_UNLIMITED);
  if (verdict->outcome == OUTCOME_WIN && verdict->move.n_takes > 0)
    is_known = solver_write_winning_moves(solver, position, text);
  flush_to_member(view, "winning", text);
  return is_known;
}

/* One entry for each position of the game, the final one included: the side to move, the side that
 * can force a win, and whether the move played there threw a win away. */
static JsonArray *write_plies(const History *history, const Grader *grader) {
  JsonArray *plies = json_array_new();
  for (guint ply = 0; ply <= history_length(history); ply++) {
    JsonObject *entry = json_object_new();
    Side mover = history_mover(history, ply);
    Outcome outcome = grader_outcome(grader, ply);
    json_object_set_int_member(entry, "side", mover);
    if (outcome == OUTCOME_UNKNOWN)
      json_object_set_null_member(entry, "leader");
    else
      json_object_set_int_member(entry, "leader",
                                 outcome == OUTCOME_WIN ? mover : side_other(mover));
    json_object_set_boolean_member(entry, "mistake",
                                   ply < history_length(history) &&
                                       grader_grade(grader, ply) == GRADE_MISTAKE);
    json_array_add_object_element(plies, entry);
  }
  return plies;
}

/* Adds all that the solver has to say, and returns whether all of it is proven. The position is
 * solved once, and every member follows that verdict: a second try could succeed where the first
 * did not, and the page would then show a proven win beside a move that is only a guess. */
static gboolean add_analysis(JsonObject *view, const History *history, Grader *grader,
                             guint64 nodes) {
  Solver *solver = grader_solver(grader, &history->rules);
  effort_begin(solver_effort(solver), nodes, EFFORT_UNLIMITED);
  Verdict verdict;
  solver_solve(solver, &history->position, &verdict);
  if (verdict.outcome != OUTCOME_UNKNOWN)
    effort_begin(solver_effort(solver), nodes, EFFORT_UNLIMITED);
  JsonArray *heaps = json_array_new();
  for (gsize i = 0; i < history->position.n_heaps; i++)
    json_array_add_object_element(heaps, write_heap(history, i, solver));
  json_object_set_array_member(view, "heaps", heaps);
  gboolean is_solved = add_solution(view, &history->position, solver, &verdict, nodes);
  gboolean is_graded = grader_run(grader, history, nodes);
  grader_set_outcome(grader, history->ply, verdict.outcome);
  json_object_set_array_member(view, "plies", write_plies(history, grader));
  return is_solved && is_graded;
}

static JsonObject *write_view(const History *history, Grader *grader, guint64 nodes) {
  JsonObject *view = json_object_new();
  json_object_set_object_member(view, "game", view_write_game(history));
  g_autoptr(GString) text = g_string_new(NULL);
  rules_describe(&history->rules, text);
  if (history->position.has_limit && history->position.limit > 0)
    g_string_append_printf(text, " This move takes at most %" G_GUINT64_FORMAT ".",
                           history->position.limit);
  flush_to_member(view, "description", text);
  json_object_set_string_member(view, "style", board_json_style_name(history->rules.style));
  g_autofree char *last_move = board_json_describe_last_move(history);
  json_object_set_string_member(view, "lastInWords", last_move);
  json_object_set_boolean_member(view, "cuts", history->rules.has_pure_split);
  json_object_set_boolean_member(view, "over", history_is_over(history));

  gboolean is_proven = add_analysis(view, history, grader, nodes);
  json_object_set_boolean_member(view, "settled", is_proven || nodes == THOROUGH_NODES);
  /* "over" is about the current ply, and "finished" is about the position after the last move. */
  json_object_set_boolean_member(view, "finished",
                                 rules_is_over(&history->rules, &grader->position));
  return view;
}

JsonObject *view_write(const History *history, Grader *grader) {
  return write_view(history, grader, VIEW_NODES);
}

JsonObject *view_write_thorough(const History *history, Grader *grader) {
  return write_view(history, grader, THOROUGH_NODES);
}
