/* The engine under test, asked one thing at a time. Each function that fails says what was expected
 * and what came instead. */
#pragma once

#include "driver/engine.h"
#include "solve/grade.h"

typedef struct {
  Supervisor *supervisor;
  const EngineSpec *spec;
  Rules rules;
  Engine *engine;
  gint64 patience; /* for an answer, in microseconds */
  History history;
  Grader grader;
  Random random;

  /* Of the latest answer: */
  gboolean waiting;
  Fault fault;
  GString *answer;
  guint n_bestmoves; /* since the check began */

  guint64 won_positions, kept_wins;
} Probe;

void probe_init(Probe *probe, Supervisor *supervisor, const EngineSpec *spec, const Rules *rules,
                gint64 patience);
void probe_clear(Probe *probe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Probe, probe_clear)

/* Replaces the engine by a new one under these rules, and makes it ready for a game. */
gboolean probe_start(Probe *probe, const Rules *rules, GError **error);
gboolean probe_new_game(Probe *probe, GError **error);

/* Sends `line`, if any, and waits for one that begins with `word`. */
gboolean probe_ask(Probe *probe, const char *line, const char *word, GError **error);
gboolean probe_ask_within(Probe *probe, const char *line, const char *word, gint64 microseconds,
                          GError **error);

/* Sets the history to a random opening, and plays up to `plies` random moves short of the end. */
void probe_deal(Probe *probe, Side side, guint plies);

/* Sends the history's position and `go`, and plays the legal move that must come back. */
gboolean probe_move(Probe *probe, const char *go, GError **error);
gboolean probe_accept_move(Probe *probe, GError **error);

/* The engine plays both sides to the end. */
gboolean probe_play_out(Probe *probe, GError **error);

/* A `go` with a short time for the move, or with clocks that the patience outlasts. */
char *probe_go(const Probe *probe, gboolean with_clocks);
