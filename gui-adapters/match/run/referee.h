/* One game between two engines, with every move and clock checked. */
#pragma once

#include "driver/clock.h"
#include "driver/engine.h"
#include "pgn/record.h"

typedef struct Referee Referee;

typedef struct {
  Referee *referee;
  Engine *engine; /* borrowed */
  Dialect dialect;
} Seat;

struct Referee {
  History history;
  Seat seats[2];
  Clock clocks[2];
  gboolean sync; /* `isready` follows each position */
  GString *go;
  guint n_unready;
  void (*on_end)(Referee *referee, gpointer data);
  gpointer data;

  /* Once the game has ended: */
  Side winner;
  Termination termination;
  GString *reason;  /* for a forfeit; it reads on from the loser's name */
  gboolean hung[2]; /* the engine fell silent, and cost a wait */
};

void referee_init(Referee *referee, gboolean sync, void (*on_end)(Referee *, gpointer),
                  gpointer data);
void referee_clear(Referee *referee);

/* A game is set up, given its two engines, and played. `on_end` comes from the main loop. */
void referee_set_up(Referee *referee, const Rules *rules, const Position *opening);
void referee_seat(Referee *referee, Side side, Engine *engine, Dialect dialect,
                  const TimeControl *control);
void referee_play(Referee *referee);

/* Decides the game against `loser`, without calling `on_end`. */
void referee_forfeit(Referee *referee, Side loser, Termination termination, const char *reason);
