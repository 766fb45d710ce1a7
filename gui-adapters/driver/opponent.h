/* An engine as a front-end wants it: ask for a move, and get a legal one or a message. It starts,
 * restarts and changes its rules as needed. */
#pragma once

#include "driver/engine.h"

/* At least one of the two is NULL. The fault reads on from the engine's name. */
typedef void (*OpponentFunc)(const char *move, const char *fault, gpointer data);

typedef struct Opponent Opponent;

/* Borrows the launch. `listen` may be NULL. */
Opponent *opponent_new(Supervisor *supervisor, const Launch *launch, Dialect dialect,
                       ListenFunc listen, gpointer data);
void opponent_free(Opponent *opponent);

/* Asks about the history's current place, and cancels any earlier question. */
void opponent_ask(Opponent *opponent, const History *history, guint skill, OpponentFunc func,
                  gpointer data);

/* Only starts the engine for that game. The answer has no move, and a fault if it cannot play. */
void opponent_check(Opponent *opponent, const History *history, guint skill, OpponentFunc func,
                    gpointer data);

/* No answer comes after this. */
void opponent_cancel(Opponent *opponent);

/* What it said of itself when it last started; NULL before that. */
const Handshake *opponent_handshake(const Opponent *opponent);
