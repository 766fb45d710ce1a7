#include "driver/opponent.h"

#define GO "go movetime 1000"
#define PATIENCE (5 * G_TIME_SPAN_SECOND)

typedef enum { STATE_DOWN, STATE_STARTING, STATE_IDLE, STATE_THINKING } State;

struct Opponent {
  Nursery *nursery;
  EngineSpec spec;
  Engine *engine;
  State state;
  guint skill;
  History history;
  OpponentFunc func;
  gpointer data;
  ListenFunc listen;
  gpointer listen_data;
};

Opponent *opponent_new(Nursery *nursery, const Launch *launch, Dialect dialect, ListenFunc listen,
                       gpointer data) {
  Opponent *opponent = g_new(Opponent, 1);
  *opponent = (Opponent){.nursery = nursery, .listen = listen, .listen_data = data};
  engine_spec_init(&opponent->spec);
  opponent->spec.launch = *launch;
  opponent->spec.dialect = dialect;
  history_init(&opponent->history);
  return opponent;
}

void opponent_free(Opponent *opponent) {
  g_clear_pointer(&opponent->engine, engine_free);
  opponent->spec.launch = (Launch){0};
  engine_spec_clear(&opponent->spec);
  history_clear(&opponent->history);
  g_free(opponent);
}

static void fail(Opponent *opponent, const char *why) {
  g_autofree char *fault = text_printable(word_of(why), 500);
  opponent->state = STATE_DOWN;
  engine_kill(opponent->engine);
  opponent->func(NULL, fault, opponent->data);
}

static void on_move(const Reply *reply, gpointer data) {
  Opponent *opponent = data;
  g_autoptr(GError) illegal = NULL;
  if (reply->fault != FAULT_NONE) {
    fail(opponent, reply->text);
  } else if (!engine_play_bestmove(&opponent->history, reply->text, &illegal)) {
    fail(opponent, illegal->message);
  } else {
    Word word = history_move(&opponent->history, opponent->history.ply - 1);
    g_autofree char *move = g_strndup(word.text, word.length);
    opponent->state = STATE_IDLE;
    opponent->func(move, NULL, opponent->data);
  }
}

static void think(Opponent *opponent) {
  opponent->state = STATE_THINKING;
  engine_send_position(opponent->engine, &opponent->history);
  engine_ask(opponent->engine, GO, "bestmove", PATIENCE, on_move, opponent);
}

static void on_ready(const Reply *reply, gpointer data) {
  if (reply->fault == FAULT_NONE)
    think(data);
  else
    fail(data, reply->text);
}

static void start(Opponent *opponent) {
  g_clear_pointer(&opponent->engine, engine_free);
  g_autofree char *level = g_strdup_printf("%u", opponent->skill);
  settings_add(opponent->spec.settings, "Skill Level", level, TRUE);
  opponent->engine = engine_new(opponent->nursery, &opponent->spec, &opponent->history.rules);
  engine_listen(opponent->engine, opponent->listen, opponent->listen_data);
  opponent->state = STATE_STARTING;
  engine_new_game(opponent->engine, on_ready, opponent);
}

void opponent_ask(Opponent *opponent, const History *history, guint skill, OpponentFunc func,
                  gpointer data) {
  opponent_cancel(opponent);
  if (skill != opponent->skill || !rules_equal(&history->rules, &opponent->history.rules))
    opponent->state = STATE_DOWN;
  opponent->skill = skill;
  opponent->func = func;
  opponent->data = data;
  history_begin(&opponent->history, &history->rules, &history->start);
  history_play_all(&opponent->history, history->moves->str, NULL);
  history_go_to(&opponent->history, history->ply);
  if (opponent->state == STATE_DOWN)
    start(opponent);
  else
    think(opponent);
}

void opponent_cancel(Opponent *opponent) {
  if (opponent->state == STATE_THINKING) {
    engine_abandon(opponent->engine);
    opponent->state = STATE_IDLE;
  } else if (opponent->state == STATE_STARTING) {
    engine_kill(opponent->engine);
    opponent->state = STATE_DOWN;
  }
}

const Handshake *opponent_handshake(const Opponent *opponent) {
  return opponent->engine != NULL ? engine_handshake(opponent->engine) : NULL;
}
