#include "match/run/referee.h"

void referee_init(Referee *referee, gboolean sync, void (*on_end)(Referee *, gpointer),
                  gpointer data) {
  *referee = (Referee){.sync = sync,
                       .go = g_string_new(NULL),
                       .reason = g_string_new(NULL),
                       .on_end = on_end,
                       .data = data};
  history_init(&referee->history);
}

void referee_clear(Referee *referee) {
  history_clear(&referee->history);
  g_string_free(referee->go, TRUE);
  g_string_free(referee->reason, TRUE);
}

void referee_set_up(Referee *referee, const Rules *rules, const Position *opening) {
  history_begin(&referee->history, rules, opening);
  referee->termination = TERMINATION_NORMAL;
  text_clear(referee->reason);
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

static Side mover(const Referee *referee) {
  return referee->history.position.side;
}

static Engine *moving_engine(const Referee *referee) {
  return referee->seats[mover(referee)].engine;
}

static void end(Referee *referee) {
  referee->on_end(referee, referee->data);
}

static void lose_by_fault(Referee *referee, Side side, const Reply *reply) {
  referee->hung[side] = reply->fault == FAULT_TIMEOUT;
  /* If both fail, p1 loses whichever was first, so that the pair comes out even. */
  if (referee->termination == TERMINATION_NORMAL || side == SIDE_P1)
    referee_forfeit(referee, side,
                    referee->hung[side] ? TERMINATION_STALLED : TERMINATION_ABANDONED, reply->text);
  engine_kill(referee->seats[side].engine);
}

static void lose_on_time(Referee *referee, gint64 elapsed) {
  const Clock *clock = &referee->clocks[mover(referee)];
  g_autofree char *reason =
      g_strdup_printf("had not moved after %" G_GINT64_FORMAT " ms", elapsed / 1000);
  referee_forfeit(referee, mover(referee),
                  time_control_is_timed(clock->control) ? TERMINATION_TIME_FORFEIT
                                                        : TERMINATION_STALLED,
                  reason);
}

static void on_stopped(const Reply *reply, gpointer data) {
  Referee *referee = data;
  referee->hung[mover(referee)] = reply->fault == FAULT_TIMEOUT;
  if (reply->fault != FAULT_NONE) {
    g_string_append_printf(referee->reason, ", and %s",
                           reply->fault == FAULT_TIMEOUT ? "ignored stop" : reply->text);
    engine_kill(moving_engine(referee));
  }
  end(referee);
}

static void take_turn(Referee *referee);

static void on_move(const Reply *reply, gpointer data) {
  Referee *referee = data;
  g_autoptr(GError) illegal = NULL;
  if (reply->fault == FAULT_TIMEOUT) {
    lose_on_time(referee, reply->elapsed);
    engine_stop(moving_engine(referee), on_stopped, referee);
    return;
  }
  if (reply->fault != FAULT_NONE) {
    lose_by_fault(referee, mover(referee), reply);
  } else if (!clock_charge(&referee->clocks[mover(referee)], reply->elapsed)) {
    lose_on_time(referee, reply->elapsed);
  } else if (!engine_play_bestmove(&referee->history, reply->text, &illegal)) {
    referee_forfeit(referee, mover(referee), TERMINATION_ILLEGAL_MOVE, illegal->message);
    engine_quit(moving_engine(referee)); /* it may have lost track of more than this game */
  }
  take_turn(referee);
}

static void send_go(Referee *referee) {
  Side side = mover(referee);
  clock_write_go(referee->clocks, side, referee->seats[side].dialect, text_clear(referee->go));
  engine_ask(moving_engine(referee), referee->go->str, "bestmove",
             clock_time_limit(&referee->clocks[side]), on_move, referee);
}

static void on_synced(const Reply *reply, gpointer data) {
  Referee *referee = data;
  if (reply->fault == FAULT_NONE) {
    send_go(referee);
  } else {
    lose_by_fault(referee, mover(referee), reply);
    end(referee);
  }
}

static void take_turn(Referee *referee) {
  const History *history = &referee->history;
  if (referee->termination != TERMINATION_NORMAL) {
    end(referee);
  } else if (history_is_over(history)) {
    referee->winner = rules_winner(&history->rules, &history->position);
    end(referee);
  } else {
    engine_send_position(moving_engine(referee), history);
    if (referee->sync)
      engine_sync(moving_engine(referee), on_synced, referee);
    else
      send_go(referee);
  }
}

static void on_ready(const Reply *reply, gpointer data) {
  Seat *seat = data;
  Referee *referee = seat->referee;
  if (reply->fault != FAULT_NONE)
    lose_by_fault(referee, (Side)(seat - referee->seats), reply);
  if (--referee->n_unready == 0)
    take_turn(referee);
}

void referee_play(Referee *referee) {
  referee->n_unready = 2;
  for (Side side = SIDE_P1; side <= SIDE_P2; side++)
    engine_new_game(referee->seats[side].engine, on_ready, &referee->seats[side]);
}
