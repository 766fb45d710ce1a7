/* An engine behind the simple interface that front-ends want: ask for a move, and get a legal move
 * or a message. It starts and restarts the engine, and sets its rules, as needed. */
#pragma once

#include "driver/engine.h"

/* At most one of `move` and `fault` is set. The fault is a predicate, such as "exited with status
 * 3", before which the caller puts the engine's name. */
typedef void (*OpponentFunc)(const char *move, const char *fault, gpointer data);

typedef struct Opponent Opponent;

/* Borrows the launch. `listen` may be NULL. */
Opponent *opponent_new(Supervisor *supervisor, const Launch *launch, Dialect dialect,
                       ListenFunc listen, gpointer data);
void opponent_free(Opponent *opponent);

/* Names the flag to suggest if the engine answers only to `uci`; see engine_set_uci_hint. */
void opponent_set_uci_hint(Opponent *opponent, const char *flag);

/* Asks for a move at the history's current ply, and cancels any earlier request. The history is
 * copied. `skill` is sent as Skill Level, if the engine has that option. */
void opponent_ask(Opponent *opponent, const History *history, guint skill, OpponentFunc func,
                  gpointer data);

/* Starts the engine afresh for that game, without asking for a move. `func` gets no move, and gets
 * a fault if the engine cannot play the game. */
void opponent_start(Opponent *opponent, const History *history, guint skill, OpponentFunc func,
                    gpointer data);

/* Cancels the pending request, if any. Its callback is never called. */
void opponent_cancel(Opponent *opponent);

/* What the engine said in its latest handshake, or NULL if it has never been started. */
const Handshake *opponent_handshake(const Opponent *opponent);
