/* Any engine, spoken to in UGI or UCI. One question at a time, each with a deadline. */
#pragma once

#include "driver/handshake.h"
#include "driver/transcript.h"
#include "game/history.h"
#include "options/dialect.h"

#define ENGINE_STARTUP_MS 10000

typedef struct {
  Launch launch;
  Dialect dialect;
  GPtrArray *settings;
  guint64 startup_ms; /* for the handshake, and for each `isready` */
} EngineSpec;

void engine_spec_init(EngineSpec *spec);
void engine_spec_clear(EngineSpec *spec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EngineSpec, engine_spec_clear)

typedef struct Engine Engine;

/* Borrows the spec. Nothing starts until engine_new_game. */
Engine *engine_new(Supervisor *supervisor, const EngineSpec *spec, const Rules *rules);
void engine_free(Engine *engine);

void engine_listen(Engine *engine, ListenFunc listen, gpointer data);
const Transcript *engine_transcript(const Engine *engine);
const Handshake *engine_handshake(const Engine *engine);

/* The `setoption` lines that it was sent when it last started, or NULL. */
GStrv engine_setup(const Engine *engine);

/* Starts the engine if it is not running, and waits until it is ready for a game. After a fault it
 * is not running, and the reply's text reads on from the engine's name. */
void engine_new_game(Engine *engine, ReplyFunc func, gpointer data);

/* These need an engine that has been ready. What is sent goes out with the next question. */
void engine_send(Engine *engine, const char *line);
void engine_send_position(Engine *engine, const History *history);

/* Sends `line`, if any, and waits as link_await does. */
void engine_ask(Engine *engine, const char *line, const char *answer, gint64 microseconds,
                ReplyFunc func, gpointer data);

void engine_sync(Engine *engine, ReplyFunc func, gpointer data);

/* Stops the search and waits a moment for its `bestmove`. If none comes, the engine must be killed.
 */
void engine_stop(Engine *engine, ReplyFunc func, gpointer data);

/* Ends the process, politely or at once. No reply comes after this. */
void engine_quit(Engine *engine);
void engine_kill(Engine *engine);

/* Plays the move in what followed `bestmove`. The error reads on from the engine's name. */
gboolean engine_play_bestmove(History *history, const char *text, GError **error);
