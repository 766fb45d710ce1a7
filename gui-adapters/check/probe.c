#include "check/probe.h"

#include "driver/clock.h"
#include "positions/sample.h"

/* Whole games must not take minutes with an engine that uses all its time. */
#define MOVE_TIME (50 * G_TIME_SPAN_MILLISECOND)

void probe_init(Probe *probe, Supervisor *supervisor, const EngineSpec *spec, const Rules *rules,
                gint64 patience) {
  *probe = (Probe){.supervisor = supervisor,
                   .spec = spec,
                   .rules = *rules,
                   .patience = patience,
                   .answer = g_string_new(NULL)};
  history_init(&probe->history);
  probe->history.rules = *rules;
}

void probe_clear(Probe *probe) {
  g_clear_pointer(&probe->engine, engine_free);
  history_clear(&probe->history);
  grader_clear(&probe->grader);
  g_string_free(probe->answer, TRUE);
}

static void on_line(Stream stream, const char *line, gpointer data) {
  Probe *probe = data;
  Word word;
  if (stream == STREAM_RECEIVED && word_next(&line, &word) && word_is(word, "bestmove"))
    probe->n_bestmoves++;
}

static void on_reply(const Reply *reply, gpointer data) {
  Probe *probe = data;
  probe->waiting = FALSE;
  probe->fault = reply->fault;
  g_string_assign(probe->answer, reply->text);
}

static gboolean await(Probe *probe) {
  for (probe->waiting = TRUE; probe->waiting;)
    g_main_context_iteration(NULL, TRUE);
  return probe->fault == FAULT_NONE;
}

gboolean probe_start(Probe *probe, const Rules *rules, GError **error) {
  g_clear_pointer(&probe->engine, engine_free);
  probe->history.rules = *rules;
  probe->engine = engine_new(probe->supervisor, probe->spec, rules);
  engine_listen(probe->engine, on_line, probe);
  return probe_new_game(probe, error);
}

gboolean probe_new_game(Probe *probe, GError **error) {
  engine_new_game(probe->engine, on_reply, probe);
  return await(probe) ||
         input_error(error, "%sok, any option that the rules need, and readyok; but it %s",
                     dialect_name(probe->spec->dialect), probe->answer->str);
}

gboolean probe_ask_within(Probe *probe, const char *line, const char *word, gint64 microseconds,
                          GError **error) {
  engine_ask(probe->engine, line, word, microseconds, on_reply, probe);
  return await(probe) ||
         input_error(error, "%s within %" G_GINT64_FORMAT " ms; but it %s",
                     word != NULL ? word : "", microseconds / 1000, probe->answer->str);
}

gboolean probe_ask(Probe *probe, const char *line, const char *word, GError **error) {
  return probe_ask_within(probe, line, word, probe->patience, error);
}

void probe_deal(Probe *probe, Side side, guint plies) {
  History *history = &probe->history;
  Rules rules = history->rules;
  g_auto(Position) opening = {0};
  sample_opening(grader_solver(&probe->grader, &rules), &probe->random, &opening);
  opening.side = side;
  history_begin(history, &rules, &opening);
  g_autoptr(GString) text = g_string_new(NULL);
  while (history->ply < plies && !history_is_over(history)) {
    Move move;
    rules_random_move(&rules, &history->position, &probe->random, &move);
    move_write(&move, text_clear(text));
    history_play(history, word_of(text->str), NULL);
  }
  if (history_is_over(history))
    history_go_to(history, history->ply - 1);
}

gboolean probe_accept_move(Probe *probe, GError **error) {
  g_autoptr(GString) position = g_string_new(NULL);
  position_write(&probe->history.position, position);
  if (engine_play_bestmove(&probe->history, probe->answer->str, error))
    return TRUE;
  g_prefix_error(error, "a legal move in %s; but it ", position->str);
  return FALSE;
}

gboolean probe_move(Probe *probe, const char *go, GError **error) {
  engine_send_position(probe->engine, &probe->history);
  return probe_ask(probe, go, "bestmove", error) && probe_accept_move(probe, error);
}

gboolean probe_play_out(Probe *probe, GError **error) {
  g_autofree char *go = probe_go(probe, FALSE);
  guint first = probe->history.ply;
  while (!history_is_over(&probe->history))
    if (!probe_move(probe, go, error))
      return FALSE;
  grader_run(&probe->grader, &probe->history, GRADE_NODES);
  for (guint ply = first; ply < history_length(&probe->history); ply++) {
    probe->won_positions += grader_grade(&probe->grader, ply) != GRADE_NONE;
    probe->kept_wins += grader_grade(&probe->grader, ply) == GRADE_KEPT_WIN;
  }
  return TRUE;
}

char *probe_go(const Probe *probe, gboolean with_clocks) {
  TimeControl control = {.movetime = MOVE_TIME};
  if (with_clocks)
    control = (TimeControl){.base = probe->patience / 2, .increment = MOVE_TIME / 5};
  Clock clock = clock_start(&control);
  GString *go = g_string_new(NULL);
  clock_write_go((Clock[]){clock, clock}, SIDE_P1, probe->spec->dialect, go);
  return g_string_free(go, FALSE);
}
