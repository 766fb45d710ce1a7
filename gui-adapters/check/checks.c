#include "check/checks.h"

#include "game/notation.h"

/* An engine that offers something optional answers it without thought. */
#define BRIEF (500 * G_TIME_SPAN_MILLISECOND)

static gboolean check_nothing_more(G_GNUC_UNUSED Probe *probe, G_GNUC_UNUSED GError **error) {
  return TRUE;
}

static gboolean moves_after(Probe *probe, Side side, guint plies, guint times, GError **error) {
  g_autofree char *go = probe_go(probe, FALSE);
  for (guint i = 0; i < times; i++) {
    probe_deal(probe, side, plies);
    if (!probe_move(probe, go, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean check_move(Probe *probe, GError **error) {
  return moves_after(probe, SIDE_P1, 0, 3, error);
}

static gboolean check_second_side(Probe *probe, GError **error) {
  return moves_after(probe, SIDE_P2, 0, 2, error);
}

/* On the last move of a game, an engine that has lost track is very likely to be illegal. */
static gboolean check_moves_list(Probe *probe, GError **error) {
  return moves_after(probe, SIDE_P1, G_MAXUINT, 8, error);
}

static gboolean check_empty_heaps(Probe *probe, GError **error) {
  g_autofree char *go = probe_go(probe, FALSE);
  g_auto(Position) late = {0};
  for (int i = 0; i < 4; i++) {
    probe_deal(probe, SIDE_P1, G_MAXUINT);
    position_copy(&late, &probe->history.position);
    history_begin(&probe->history, &probe->rules, &late);
    if (!probe_move(probe, go, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean check_limits(Probe *probe, GError **error) {
  g_autofree char *clocks = probe_go(probe, TRUE);
  const char *const commands[] = {clocks, "go nodes 100", "go depth 1"};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    probe_deal(probe, SIDE_P1, 1);
    if (!probe_move(probe, commands[i], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean check_one_bestmove(Probe *probe, GError **error) {
  return moves_after(probe, SIDE_P1, 0, 1, error) &&
         probe_ask(probe, "isready", "readyok", error) &&
         (probe->n_bestmoves == 1 ||
          input_error(error, "one bestmove for one go; but it gave %u", probe->n_bestmoves));
}

static gboolean check_unknown_command(Probe *probe, GError **error) {
  engine_send(probe->engine, "frobnicate 1 2");
  return probe_ask(probe, "isready", "readyok", error) && moves_after(probe, SIDE_P1, 0, 1, error);
}

static gboolean play_games(Probe *probe, guint count, GError **error) {
  for (guint i = 0; i < count; i++) {
    probe_deal(probe, SIDE_P1, 0);
    if (!probe_play_out(probe, error) || !probe_new_game(probe, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean check_games(Probe *probe, GError **error) {
  return play_games(probe, 6, error);
}

static gboolean check_quit(Probe *probe, GError **error) {
  probe_ask(probe, "quit", NULL, NULL);
  return probe->fault == FAULT_EXITED || input_error(error, "an exit; but it kept running");
}

static gboolean check_name(Probe *probe, G_GNUC_UNUSED GError **error) {
  return engine_handshake(probe->engine)->name != NULL;
}

static gboolean check_movetime(Probe *probe, GError **error) {
  probe_deal(probe, SIDE_P1, 0);
  engine_send_position(probe->engine, &probe->history);
  return probe_ask_within(probe, "go movetime 50", "bestmove", BRIEF / 2, error);
}

static gboolean check_startpos(Probe *probe, GError **error) {
  g_autofree char *go = probe_go(probe, FALSE);
  history_read(&probe->history, &probe->rules, "startpos", NULL);
  engine_send(probe->engine, "position startpos");
  return probe_ask_within(probe, go, "bestmove", BRIEF, NULL) && probe_accept_move(probe, error);
}

static gboolean check_many_heaps(Probe *probe, GError **error) {
  g_autofree char *go = probe_go(probe, FALSE);
  const char *heaps = "0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/0/9";
  return history_read(&probe->history, &probe->rules, heaps, NULL) &&
         !history_is_over(&probe->history) && probe_move(probe, go, error);
}

static gboolean check_stop(Probe *probe, GError **error) {
  probe_deal(probe, SIDE_P1, 0);
  engine_send_position(probe->engine, &probe->history);
  engine_send(probe->engine, "go infinite");
  if (!probe_ask_within(probe, "isready", "readyok", BRIEF, error) || probe->n_bestmoves > 0)
    return FALSE;
  return probe_ask_within(probe, "stop", "bestmove", BRIEF, error) &&
         probe_accept_move(probe, error);
}

static gboolean query(Probe *probe, const char *line, const char *truth, GError **error) {
  engine_send_position(probe->engine, &probe->history);
  return probe_ask_within(probe, line, "response", BRIEF, NULL) &&
         (g_str_equal(probe->answer->str, truth) ||
          input_error(error, "response %s; but it gave %s", truth,
                      QUOTED(word_of(probe->answer->str))));
}

/* Asks at each of the last plies of a few games. */
static gboolean query_games(Probe *probe, gboolean (*ask)(Probe *, GError **), GError **error) {
  History *history = &probe->history;
  for (int game = 0; game < 3; game++) {
    probe_deal(probe, SIDE_P1, G_MAXUINT);
    for (guint back = 0; back <= MIN(history_length(history), 3); back++) {
      history_go_to(history, history_length(history) - back);
      if (!ask(probe, error))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean ask_ugi_queries(Probe *probe, GError **error) {
  const History *history = &probe->history;
  gboolean over = history_is_over(history);
  const char *result =
      rules_winner(&history->rules, &history->position) == SIDE_P1 ? "p1win" : "p2win";
  return query(probe, "query p1turn", history->position.side == SIDE_P1 ? "true" : "false",
               error) &&
         query(probe, "query gameover", over ? "true" : "false", error) &&
         query(probe, "query result", over ? result : "none", error);
}

static gboolean ask_our_queries(Probe *probe, GError **error) {
  const History *history = &probe->history;
  g_autoptr(GString) fen = g_string_new(NULL), moves = g_string_new(NULL);
  position_write(&history->position, fen);
  MoveList list = {.out = moves};
  rules_each_move(&history->rules, &history->position, move_list_add, &list);
  move_list_finish(&list, "none");
  return query(probe, "query fen", fen->str, error) &&
         query(probe, "query moves", moves->str, error);
}

static gboolean check_ugi_queries(Probe *probe, GError **error) {
  return query_games(probe, ask_ugi_queries, error);
}

static gboolean check_our_queries(Probe *probe, GError **error) {
  return query_games(probe, ask_our_queries, error);
}

static gboolean check_option(Probe *probe, const char *option, const Rules *rules, GError **error) {
  return handshake_has_option(engine_handshake(probe->engine), option) &&
         probe_start(probe, rules, error) && play_games(probe, 2, error);
}

static gboolean check_misere(Probe *probe, GError **error) {
  Rules rules = probe->rules;
  rules.misere = TRUE;
  return check_option(probe, "Misere", &rules, error);
}

static gboolean check_max_take(Probe *probe, GError **error) {
  Rules rules;
  rules_init(&rules);
  rules.max_take = 3;
  return check_option(probe, "MaxTake", &rules, error);
}

const Check checks[] = {
    {"starts, shakes hands, lists the options needed and gets ready", NEED_VITAL,
     check_nothing_more},
    {"answers go with a legal move", NEED_VITAL, check_move},
    {"moves for p2", NEED_REQUIRED, check_second_side},
    {"follows the moves after a position", NEED_REQUIRED, check_moves_list},
    {"keeps the labels of empty heaps", NEED_REQUIRED, check_empty_heaps},
    {"moves under clocks, nodes and depth", NEED_REQUIRED, check_limits},
    {"gives one bestmove for one go", NEED_REQUIRED, check_one_bestmove},
    {"ignores a command that it does not know", NEED_REQUIRED, check_unknown_command},
    {"plays game after game", NEED_REQUIRED, check_games},
    {"exits on quit", NEED_REQUIRED, check_quit},
    {"gives its name", NEED_OPTIONAL, check_name},
    {"knows startpos", NEED_OPTIONAL, check_startpos},
    {"names heaps beyond z", NEED_OPTIONAL, check_many_heaps},
    {"thinks under go infinite until stop", NEED_OPTIONAL, check_stop},
    {"answers the queries p1turn, gameover and result", NEED_OPTIONAL, check_ugi_queries},
    {"answers the queries fen and moves", NEED_OPTIONAL, check_our_queries},
    {"plays with Misere", NEED_OPTIONAL, check_misere},
    {"obeys MaxTake", NEED_OPTIONAL, check_max_take},
    {"keeps to movetime, as a match with st needs", NEED_OPTIONAL, check_movetime},
    {0},
};
