#include "match/run/referee.h"

void referee_init(Referee *referee, gboolean sync, const CommentStyle *comment_style,
                  GameEndFunc on_end, gpointer data) {
  *referee = (Referee){.sync = sync,
                       .comment_style = comment_style,
                       .move_comments = g_string_new(NULL),
                       .go_command = g_string_new(NULL),
                       .reason = g_string_new(NULL),
                       .on_end = on_end,
                       .data = data};
  history_init(&referee->history);
}

void referee_clear(Referee *referee) {
  history_clear(&referee->history);
  g_string_free(referee->go_command, TRUE);
  g_string_free(referee->reason, TRUE);
  g_string_free(referee->move_comments, TRUE);
}

void referee_set_up(Referee *referee, const Rules *rules, const Position *opening) {
  history_begin(&referee->history, rules, opening);
  referee->validity = GAME_VALID;
  referee->termination = TERMINATION_NORMAL;
  text_clear(referee->reason);
  text_clear(referee->move_comments);
  referee->hung[SIDE_P1] = referee->hung[SIDE_P2] = FALSE;
}

void referee_seat(Referee *referee, Side side, Engine *engine, Dialect dialect,
                  const TimeControl *control) {
  referee->seats[side] = (Seat){referee, engine, dialect};
  referee->clocks[side] = clock_start(control);
}

void referee_forfeit(Referee *referee, Side loser, Termination termination, const char *reason) {
  referee->winner = side_other(loser);
  referee->termination = termination;
  g_string_assign(referee->reason, reason);
}

static Side side_to_move(const Referee *referee) {
  return referee->history.position.side;
}

static Engine *moving_engine(const Referee *referee) {
  return referee->seats[side_to_move(referee)].engine;
}

static void end_game(Referee *referee) {
  referee->on_end(referee, referee->data);
}

static void void_game(Referee *referee, Side side, Validity validity, const char *reason) {
  referee_forfeit(referee, side, TERMINATION_ABANDONED, reason);
  referee->validity = validity;
}

static void lose_by_fault(Referee *referee, Side side, const Reply *reply) {
  if (reply->fault == FAULT_HOST)
    void_game(referee, side, GAME_VOID_SHORTAGE, reply->text);
  referee->hung[side] = reply->fault == FAULT_TIMEOUT;
  /* If both engines fail, p1 loses, no matter which failed first. Each is p1 once in a pair of
   * games, so the pair comes out even. */
  if (referee->validity == GAME_VALID &&
      (referee->termination == TERMINATION_NORMAL || side == SIDE_P1))
    referee_forfeit(referee, side,
                    referee->hung[side] ? TERMINATION_STALLED : TERMINATION_ABANDONED, reply->text);
  engine_kill(referee->seats[side].engine);
}

/* An engine with no time limit, only one of nodes or depth, is said to have stalled instead. */
static void lose_on_time(Referee *referee, gint64 elapsed) {
  const Clock *clock = &referee->clocks[side_to_move(referee)];
  g_autofree char *reason =
      g_strdup_printf("had not moved after %" G_GINT64_FORMAT " ms", elapsed / 1000);
  referee_forfeit(referee, side_to_move(referee),
                  time_control_is_timed(clock->control) ? TERMINATION_TIME_FORFEIT
                                                        : TERMINATION_STALLED,
                  reason);
}

/* The engine has already lost on time and was told to stop. It can be reused only if it obeyed. */
static void on_stopped(const Reply *reply, gpointer data) {
  Referee *referee = data;
  referee->hung[side_to_move(referee)] = reply->fault == FAULT_TIMEOUT;
  if (reply->fault == FAULT_HOST) {
    lose_by_fault(referee, side_to_move(referee), reply);
  } else if (reply->fault != FAULT_NONE) {
    const char *silence =
        engine_is_plain(moving_engine(referee)) ? "stayed silent" : "ignored stop";
    g_string_append_printf(referee->reason, ", and %s",
                           reply->fault == FAULT_TIMEOUT ? silence : reply->text);
    engine_kill(moving_engine(referee));
  }
  end_game(referee);
}

static void take_turn(Referee *referee);

/* Whether the move was in time if it came just as we stopped watching, but late if it came just
 * before we looked again. */
static gboolean may_be_late(const Clock *clock, const Reply *reply) {
  gint64 limit = clock_time_limit(clock);
  return reply->elapsed <= limit && reply->elapsed + reply->unwatched > limit;
}

static void on_move(const Reply *reply, gpointer data) {
  Referee *referee = data;
  Clock *clock = &referee->clocks[side_to_move(referee)];
  const Engine *mover = moving_engine(referee);
  Dialect mover_dialect = referee->seats[side_to_move(referee)].dialect;
  g_autoptr(GError) illegal = NULL;
  if (reply->fault == FAULT_TIMEOUT) {
    lose_on_time(referee, reply->elapsed);
    engine_stop(moving_engine(referee), on_stopped, referee);
    return;
  }
  if (reply->fault != FAULT_NONE) {
    lose_by_fault(referee, side_to_move(referee), reply);
  } else if (may_be_late(clock, reply)) {
    void_game(referee, side_to_move(referee), GAME_VOID_UNTIMED,
              "could not be timed, because bouton-match itself was suspended or held up");
  } else if (!clock_charge(clock, reply->elapsed)) {
    lose_on_time(referee, reply->elapsed);
  } else if (!engine_play_bestmove(&referee->history, reply->text, &illegal)) {
    referee_forfeit(referee, side_to_move(referee), TERMINATION_ILLEGAL_MOVE, illegal->message);
    /* Its state cannot be trusted any more, so its next game gets a new process. */
    engine_quit(moving_engine(referee));
  } else if (referee->comment_style != NULL) {
    comment_style_write(referee->comment_style, engine_search_info(mover), mover_dialect,
                        reply->elapsed, clock, referee->move_comments);
    g_string_append_c(referee->move_comments, '\n');
  }
  take_turn(referee);
}

static void send_go(Referee *referee) {
  Side side = side_to_move(referee);
  clock_write_go(referee->clocks, side, referee->seats[side].dialect,
                 text_clear(referee->go_command));
  if (referee->comment_style != NULL)
    engine_watch_search(moving_engine(referee));
  engine_ask(moving_engine(referee), referee->go_command->str, "bestmove",
             clock_time_limit(&referee->clocks[side]), on_move, referee);
}

static void on_synced(const Reply *reply, gpointer data) {
  Referee *referee = data;
  if (reply->fault == FAULT_NONE) {
    send_go(referee);
  } else {
    lose_by_fault(referee, side_to_move(referee), reply);
    end_game(referee);
  }
}

static void ask_for_move(Referee *referee) {
  engine_send_position(moving_engine(referee), &referee->history);
  if (referee->sync)
    engine_sync(moving_engine(referee), on_synced, referee);
  else
    send_go(referee);
}

/* Every `position` holds the whole game, so a new connection can take over in the middle of one. */
static void on_reconnected(const Reply *reply, gpointer data) {
  Referee *referee = data;
  if (reply->fault == FAULT_NONE) {
    ask_for_move(referee);
  } else {
    lose_by_fault(referee, side_to_move(referee), reply);
    end_game(referee);
  }
}

/* Ends the game if it is forfeited or over. Otherwise asks the side to move for its move. */
static void take_turn(Referee *referee) {
  const History *history = &referee->history;
  if (referee->termination != TERMINATION_NORMAL) {
    end_game(referee);
  } else if (history_is_over(history)) {
    referee->winner = rules_winner(&history->rules, &history->position);
    end_game(referee);
  } else if (engine_is_disconnected(moving_engine(referee))) {
    engine_new_game(moving_engine(referee), on_reconnected, referee);
  } else {
    ask_for_move(referee);
  }
}

static void on_ready(const Reply *reply, gpointer data) {
  Seat *seat = data;
  Referee *referee = seat->referee;
  Side side = seat == &referee->seats[SIDE_P1] ? SIDE_P1 : SIDE_P2;
  if (reply->fault != FAULT_NONE)
    lose_by_fault(referee, side, reply);
  if (--referee->n_unready == 0)
    take_turn(referee);
}

void referee_play(Referee *referee) {
  referee->n_unready = 2;
  for (Side side = SIDE_P1; side <= SIDE_P2; side++)
    engine_new_game(referee->seats[side].engine, on_ready, &referee->seats[side]);
}
