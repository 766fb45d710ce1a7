/* Sends an engine one request at a time, and turns its answer or its failure into a Reply. */
#include "driver/diagnosis.h"
#include "driver/engine-private.h"

#define LAST_WORDS_TIMEOUT (500 * G_TIME_SPAN_MILLISECOND)
#define STOP_TIMEOUT (250 * G_TIME_SPAN_MILLISECOND)

static void on_ready_timer(gpointer data) {
  Engine *engine = data;
  engine->ready_timer = 0;
  engine->on_reply(&(Reply){.text = ""}, engine->reply_data);
}

void engine_reply_ready(Engine *engine, ReplyFunc func, gpointer data) {
  engine->on_reply = func;
  engine->reply_data = data;
  engine->ready_timer = g_timeout_add_once(0, on_ready_timer, engine);
}

void engine_send(Engine *engine, const char *line) {
  link_send(engine->link, line);
}

void engine_send_position(Engine *engine, const History *history) {
  if (engine->spec->is_plain) {
    engine->plain.n_heaps = history->position.n_heaps;
    plain_write_heaps(&history->position, text_clear(engine->line));
    return;
  }
  engine->has_played = TRUE;
  text_append(text_clear(engine->line), "position fen ");
  history_write(history, history->ply, engine->line);
  engine_send(engine, engine->line->str);
}

/* Before an engine is blamed for dying, or for failing to start in time, the host is examined. */
static void on_link_reply(const Reply *reply, gpointer data) {
  Engine *engine = data;
  Reply diagnosed = *reply;
  g_autofree char *text = diagnose_failure(&diagnosed, &engine->launch, &engine->transcript,
                                           engine->oom_kills, engine->phase == PHASE_HANDSHAKE);
  if (text != NULL)
    diagnosed.text = text;
  engine->on_reply(&diagnosed, engine->reply_data);
}

static void on_last_words(G_GNUC_UNUSED const Reply *ending, gpointer data) {
  Engine *engine = data;
  Reply reply = engine->plain.reply;
  if (diagnose_cap_from_output(&engine->launch, &engine->transcript))
    reply = (Reply){.fault = FAULT_EXITED, .text = "wrote that it lacks memory"};
  on_link_reply(&reply, engine);
}

static void on_plain_reply(const Reply *reply, gpointer data) {
  Engine *engine = data;
  /* Java reports a lack of memory on standard output, so such a line may be the first of several.
   */
  if (plain_translate_reply(&engine->plain, reply) || engine->launch.memory_mib == 0)
    on_link_reply(&engine->plain.reply, engine);
  else
    link_await(engine->link, NULL, LAST_WORDS_TIMEOUT, on_last_words, engine);
}

static void ask_plain(Engine *engine, gboolean sends_heaps, gint64 microseconds) {
  engine->plain.allowance = engine->link == NULL ? engine_startup_timeout(engine) : 0;
  if (engine->link == NULL) {
    plain_exchange_reset(&engine->plain);
    engine_begin_process(engine);
  }
  if (sends_heaps) {
    plain_note_request(&engine->plain);
    engine_send(engine, engine->line->str);
  }
  link_await(engine->link, LINK_ANY_LINE, microseconds + engine->plain.allowance, on_plain_reply,
             engine);
}

void engine_ask(Engine *engine, const char *line, const char *answer, gint64 microseconds,
                ReplyFunc func, gpointer data) {
  engine->on_reply = func;
  engine->reply_data = data;
  if (engine->spec->is_plain) {
    ask_plain(engine, line != NULL, microseconds);
    return;
  }
  if (line != NULL)
    engine_send(engine, line);
  if (answer != NULL)
    link_await(engine->link, answer, microseconds, on_link_reply, engine);
  else /* An exit is then what the caller wants, and needs no explanation. */
    link_await(engine->link, NULL, microseconds, func, data);
}

void engine_sync(Engine *engine, ReplyFunc func, gpointer data) {
  if (engine->spec->is_plain)
    engine_reply_ready(engine, func, data);
  else
    engine_ask(engine, "isready", "readyok", engine_startup_timeout(engine), func, data);
}

void engine_stop(Engine *engine, ReplyFunc func, gpointer data) {
  engine_ask(engine, engine->spec->is_plain ? NULL : "stop", "bestmove", STOP_TIMEOUT, func, data);
}

gboolean engine_play_bestmove(History *history, const char *text, GError **error) {
  if (*text == PLAIN_NO_MOVE_MARK)
    return engine_error(error, "%s", text + 1);
  Word move;
  word_next(&text, &move);
  g_autoptr(GError) illegal = NULL;
  return history_play(history, move, &illegal) ||
         engine_error(error, "played the illegal move %s: %s", QUOTED(move), illegal->message);
}
