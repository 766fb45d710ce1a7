#include "driver/engine.h"

#include "driver/diagnosis.h"
#include "driver/plain.h"
#include "driver/process/shortage.h"

#define QUIT_GRACE_MS 500
#define LAST_WORDS_TIMEOUT (500 * G_TIME_SPAN_MILLISECOND)
#define STOP_TIMEOUT (250 * G_TIME_SPAN_MILLISECOND)
/* An engine that has had its whole start-up time to get ready gets this long to answer `uci`. */
#define UCI_PROBE_TIMEOUT (500 * G_TIME_SPAN_MILLISECOND)

typedef enum { PHASE_HANDSHAKE, PHASE_OPTIONS, PHASE_PLAY } Phase;

/* A failed UGI handshake, which is reported once we know whether the engine answers to `uci`. */
typedef struct {
  Fault fault;
  char *failure;
  const char *hint;
  gboolean saw_ugiok; /* It does speak UGI, and was only late. */
} UciProbe;

struct Engine {
  Supervisor *supervisor;
  const EngineSpec *spec;
  Launch launch; /* A shallow copy of the spec's, which may be pinned to a CPU. */
  Rules rules;
  Link *link; /* NULL while no process is running. */
  Phase phase;
  gboolean has_played; /* The current process has been sent a position. */
  Handshake handshake;
  GStrv setup;
  char *option_error; /* The first error that it printed while its options were set. */
  Transcript transcript;
  gboolean watches_search;
  SearchInfo search_info;
  GString *line;
  guint64 oom_kills;  /* The host's count when the current process started. */
  ReplyFunc on_reply; /* For the pending request. */
  gpointer reply_data;
  ReplyFunc on_ready; /* For the pending engine_new_game, which takes several requests. */
  gpointer ready_data;
  ListenFunc listen;
  gpointer listen_data;
  GDestroyNotify free_listen_data;
  ErrorSink error_sink;
  const char *uci_hint; /* NULL once the first handshake has ended. */
  UciProbe probe;
  PlainExchange plain;
  guint ready_timer; /* The GSource ID of a plain bot's pending "ready", or 0. */
};

void engine_spec_init(EngineSpec *spec) {
  *spec = (EngineSpec){.settings = settings_new(),
                       .startup_ms = ENGINE_STARTUP_MS,
                       .init_lines = g_ptr_array_new_with_free_func(g_free)};
}

void engine_spec_clear(EngineSpec *spec) {
  launch_clear(&spec->launch);
  g_clear_pointer(&spec->settings, g_ptr_array_unref);
  g_clear_pointer(&spec->init_lines, g_ptr_array_unref);
  g_clear_pointer(&spec->stderr_path, g_free);
}

gboolean engine_spec_set_protocol(EngineSpec *spec, Word name, const char *what, GError **error) {
  spec->is_plain = word_is(name, "plain");
  return dialect_parse(name, what, &spec->dialect, NULL) || spec->is_plain ||
         input_error(error, "%s must be ugi, uci or plain, not %s", what, QUOTED(name));
}

Engine *engine_new(Supervisor *supervisor, const EngineSpec *spec, const Rules *rules) {
  Engine *engine = g_new(Engine, 1);
  *engine = (Engine){.supervisor = supervisor,
                     .spec = spec,
                     .launch = spec->launch,
                     .rules = *rules,
                     .line = g_string_new(NULL)};
  handshake_init(&engine->handshake);
  transcript_init(&engine->transcript);
  return engine;
}

void engine_free(Engine *engine) {
  engine->listen = NULL;
  engine_quit(engine);
  if (engine->free_listen_data != NULL)
    engine->free_listen_data(engine->listen_data);
  g_free(engine->probe.failure);
  handshake_clear(&engine->handshake);
  transcript_clear(&engine->transcript);
  g_strfreev(engine->setup);
  g_free(engine->option_error);
  g_free(engine->plain.text);
  g_string_free(engine->line, TRUE);
  g_free(engine);
}

void engine_listen(Engine *engine, ListenFunc listen, gpointer data) {
  engine_listen_full(engine, listen, data, NULL);
}

void engine_listen_full(Engine *engine, ListenFunc listen, gpointer data,
                        GDestroyNotify free_data) {
  engine->listen = listen;
  engine->listen_data = data;
  engine->free_listen_data = free_data;
}

void engine_copy_errors(Engine *engine, ErrorSink sink) {
  engine->error_sink = sink;
}

void engine_pin(Engine *engine, guint cpu) {
  engine->launch.is_pinned = TRUE;
  engine->launch.cpu = cpu;
}

gboolean engine_is_pinned_to(const Engine *engine, guint cpu) {
  return engine->launch.is_pinned && engine->launch.cpu == cpu;
}

void engine_set_uci_hint(Engine *engine, const char *flag) {
  engine->uci_hint = engine->spec->dialect == DIALECT_UGI ? flag : NULL;
}

const Transcript *engine_transcript(const Engine *engine) {
  return &engine->transcript;
}

void engine_watch_search(Engine *engine) {
  engine->watches_search = TRUE;
  engine->search_info = (SearchInfo){0};
}

const SearchInfo *engine_search_info(const Engine *engine) {
  return &engine->search_info;
}

const Handshake *engine_handshake(const Engine *engine) {
  return &engine->handshake;
}

GStrv engine_setup(const Engine *engine) {
  return engine->setup;
}

static void on_line(Stream stream, const char *line, gpointer data) {
  Engine *engine = data;
  transcript_add(&engine->transcript, stream, line);
  if (engine->listen != NULL)
    engine->listen(stream, line, engine->listen_data);
  if (stream == STREAM_RECEIVED && engine->watches_search)
    search_info_read_line(&engine->search_info, line);
  if (stream == STREAM_RECEIVED && engine->phase == PHASE_HANDSHAKE)
    handshake_read_line(&engine->handshake, line);
  if (stream == STREAM_RECEIVED && engine->probe.hint != NULL && g_str_has_prefix(line, "ugiok"))
    engine->probe.saw_ugiok = TRUE;
  if (stream == STREAM_RECEIVED && engine->phase == PHASE_OPTIONS && engine->option_error == NULL &&
      g_str_has_prefix(line, ERROR_LINE_PREFIX))
    engine->option_error = text_printable(word_of(line + strlen(ERROR_LINE_PREFIX)), 300);
}

static void fail_to_start(Engine *engine, Fault fault, const char *why) {
  g_autofree char *text = g_strdup(why);
  engine_kill(engine);
  engine->on_ready(&(Reply){.fault = fault, .text = text}, engine->ready_data);
}

/* Returns TRUE if one step of the start-up was answered. Otherwise reports the failure. */
static gboolean check_step(Engine *engine, const Reply *reply, const char *command) {
  g_autofree char *timeout_message =
      reply->fault != FAULT_TIMEOUT
          ? NULL
          : g_strdup_printf("did not answer %s within %" G_GUINT64_FORMAT " ms%s", command,
                            engine->spec->startup_ms,
                            engine->phase == PHASE_HANDSHAKE ? " (is its output flushed?)" : "");
  if (reply->fault != FAULT_NONE)
    fail_to_start(engine, reply->fault, timeout_message != NULL ? timeout_message : reply->text);
  return reply->fault == FAULT_NONE;
}

static gint64 startup_timeout(const Engine *engine) {
  return (gint64)engine->spec->startup_ms * G_TIME_SPAN_MILLISECOND;
}

static void start_process(Engine *engine, ListenFunc listen) {
  engine->link = link_open(engine->supervisor, &engine->launch, listen, engine);
  const GPtrArray *init_lines = engine->spec->init_lines;
  for (guint i = 0; i < init_lines->len; i++)
    engine_send(engine, init_lines->pdata[i]);
}

static void ignore_line(G_GNUC_UNUSED Stream stream, G_GNUC_UNUSED const char *line,
                        G_GNUC_UNUSED gpointer data) {}

static void on_uci_probed(const Reply *reply, gpointer data) {
  Engine *engine = data;
  UciProbe probe = engine->probe;
  g_autofree char *failure = probe.failure;
  engine->probe = (UciProbe){0};
  if (reply->fault != FAULT_NONE || probe.saw_ugiok) {
    check_step(engine, &(Reply){.fault = probe.fault, .text = failure}, "ugi");
    return;
  }
  g_autofree char *why =
      g_strdup_printf("%s (it answers to uci, so try %s)",
                      probe.fault == FAULT_TIMEOUT ? "did not answer ugi" : failure, probe.hint);
  fail_to_start(engine, probe.fault, why);
}

/* Some engines ignore `ugi`, and others exit on it. The latter are asked in a second process, whose
 * lines are not recorded, so that the transcript still ends with the failure. */
static void probe_for_uci(Engine *engine, const Reply *failure, const char *hint) {
  g_free(engine->probe.failure);
  engine->probe = (UciProbe){failure->fault, g_strdup(failure->text), hint, FALSE};
  gint64 timeout = MIN(startup_timeout(engine), UCI_PROBE_TIMEOUT);
  if (engine->probe.fault == FAULT_EXITED) {
    engine_kill(engine);
    start_process(engine, ignore_line);
    timeout = startup_timeout(engine);
  }
  engine_send(engine, "uci");
  link_await(engine->link, "uciok", timeout, on_uci_probed, engine);
}

static void on_game_ready(const Reply *reply, gpointer data) {
  Engine *engine = data;
  /* An engine that exits between games has lost neither of them, so it is started again. */
  if (link_has_exited(engine->link) && reply->fault != FAULT_NONE && engine->has_played)
    engine_new_game(engine, engine->on_ready, engine->ready_data);
  else if (check_step(engine, reply, "isready"))
    engine->on_ready(reply, engine->ready_data);
}

static void announce_game(Engine *engine) {
  engine->phase = PHASE_PLAY;
  engine_send(engine, engine->spec->dialect == DIALECT_UCI ? "ucinewgame" : "uginewgame");
  engine_sync(engine, on_game_ready, engine);
}

static void on_options_set(const Reply *reply, gpointer data) {
  Engine *engine = data;
  if (!check_step(engine, reply, "isready"))
    return;
  if (engine->option_error == NULL) {
    if (engine->spec->debug)
      engine_send(engine, "debug on");
    announce_game(engine);
    return;
  }
  g_autofree char *why = g_strconcat("refused an option: ", engine->option_error, NULL);
  fail_to_start(engine, FAULT_BAD_OPTION, why);
}

static void on_handshake(const Reply *reply, gpointer data) {
  Engine *engine = data;
  const char *hint = g_steal_pointer(&engine->uci_hint);
  if (hint != NULL && (reply->fault == FAULT_TIMEOUT || reply->fault == FAULT_EXITED)) {
    probe_for_uci(engine, reply, hint);
    return;
  }
  if (!check_step(engine, reply, dialect_name(engine->spec->dialect)))
    return;
  g_autoptr(GError) error = NULL;
  g_strfreev(engine->setup);
  GStrv commands = engine->setup =
      handshake_setup_commands(&engine->handshake, &engine->rules, engine->spec->settings, &error);
  if (commands == NULL) {
    fail_to_start(engine, FAULT_BAD_OPTION, error->message);
  } else {
    engine->phase = commands[0] != NULL ? PHASE_OPTIONS : PHASE_PLAY;
    for (GStrv command = commands; *command != NULL; command++)
      engine_send(engine, *command);
    engine_sync(engine, on_options_set, engine);
  }
}

static void begin_process(Engine *engine) {
  engine->oom_kills = shortage_count_oom_kills();
  start_process(engine, on_line);
  link_copy_errors(engine->link, engine->error_sink);
}

static void on_ready_timer(gpointer data) {
  Engine *engine = data;
  engine->ready_timer = 0;
  engine->on_reply(&(Reply){.text = ""}, engine->reply_data);
}

/* A plain bot is always ready, but a callback must still come from the main loop. */
static void reply_ready(Engine *engine, ReplyFunc func, gpointer data) {
  engine->on_reply = func;
  engine->reply_data = data;
  engine->ready_timer = g_timeout_add_once(0, on_ready_timer, engine);
}

void engine_new_game(Engine *engine, ReplyFunc func, gpointer data) {
  if (engine->spec->is_plain) {
    engine_quit(engine);
    engine->phase = PHASE_PLAY;
    reply_ready(engine, func, data);
    return;
  }
  engine->on_ready = func;
  engine->ready_data = data;
  if (engine->link != NULL && engine->phase == PHASE_PLAY && !link_has_exited(engine->link)) {
    announce_game(engine);
    return;
  }
  engine_kill(engine);
  handshake_clear(&engine->handshake);
  handshake_init(&engine->handshake);
  g_clear_pointer(&engine->option_error, g_free);
  engine->phase = PHASE_HANDSHAKE;
  engine->has_played = FALSE;
  begin_process(engine);
  Dialect dialect = engine->spec->dialect;
  engine_ask(engine, dialect_name(dialect), dialect == DIALECT_UCI ? "uciok" : "ugiok",
             startup_timeout(engine), on_handshake, engine);
}

static void on_plain_tried(const Reply *reply, gpointer data) {
  Engine *engine = data;
  if (!check_step(engine, reply, "a line of heap sizes"))
    return;
  engine_quit(engine);
  engine->phase = PHASE_PLAY;
  engine->on_ready(&(Reply){.text = ""}, engine->ready_data);
}

void engine_try_start(Engine *engine, gint64 move_time, ReplyFunc func, gpointer data) {
  if (!engine->spec->is_plain) {
    engine_new_game(engine, func, data);
    return;
  }
  engine->on_ready = func;
  engine->ready_data = data;
  engine_quit(engine);
  engine->phase = PHASE_HANDSHAKE;
  g_auto(History) history;
  history_init(&history);
  history_parse(&history, &engine->rules, "startpos", NULL);
  engine_send_position(engine, &history);
  engine_ask(engine, "go", "bestmove", move_time, on_plain_tried, engine);
}

gboolean engine_is_plain(const Engine *engine) {
  return engine->spec->is_plain;
}

gboolean engine_is_disconnected(const Engine *engine) {
  return launch_is_socket(&engine->launch) && engine->link != NULL && link_has_exited(engine->link);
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
  engine->plain.allowance = engine->link == NULL ? startup_timeout(engine) : 0;
  if (engine->link == NULL)
    begin_process(engine);
  if (sends_heaps)
    engine_send(engine, engine->line->str);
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
    reply_ready(engine, func, data);
  else
    engine_ask(engine, "isready", "readyok", startup_timeout(engine), func, data);
}

void engine_stop(Engine *engine, ReplyFunc func, gpointer data) {
  engine_ask(engine, engine->spec->is_plain ? NULL : "stop", "bestmove", STOP_TIMEOUT, func, data);
}

void engine_quit(Engine *engine) {
  g_clear_handle_id(&engine->ready_timer, g_source_remove);
  if (engine->link == NULL)
    return;
  if (!engine->spec->is_plain)
    engine_send(engine, "quit");
  link_close(g_steal_pointer(&engine->link), QUIT_GRACE_MS);
}

void engine_kill(Engine *engine) {
  g_clear_handle_id(&engine->ready_timer, g_source_remove);
  if (engine->link != NULL)
    link_close(g_steal_pointer(&engine->link), 0);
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
