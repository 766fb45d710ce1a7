/* Plays one game between two engines, checking every move and both clocks. It never blocks: each
 * step is taken from the main loop when an engine replies.
 *
 * For each game, call referee_set_up, then referee_seat for both sides, then referee_play. */
#pragma once

#include "driver/clock.h"
#include "driver/engine.h"
#include "match/config/comment-style.h"
#include "pgn/record.h"

typedef struct Referee Referee;
typedef void (*GameEndFunc)(Referee *referee, gpointer data);

/* A game is void if its result would not be the engines' own doing. */
typedef enum {
  GAME_VALID,
  GAME_VOID_SHORTAGE, /* An engine failed because the host lacked something. */
  /* A move may have been late, but we cannot tell, because we were not watching when it came. */
  GAME_VOID_UNTIMED,
} Validity;

/* The engine that plays one side. */
typedef struct {
  Referee *referee;
  Engine *engine; /* Borrowed. */
  Dialect dialect;
} Seat;

struct Referee {
  History history;
  Seat seats[2];                     /* By Side. */
  Clock clocks[2];                   /* By Side. */
  gboolean sync;                     /* `isready` follows every position. */
  const CommentStyle *comment_style; /* Borrowed. NULL if moves get no comments. */
  GString *move_comments;            /* As in a Record. */
  GString *go_command;
  guint n_unready; /* How many engines have yet to say that they are ready for the game. */
  GameEndFunc on_end;
  gpointer data;

  /* The result, which is valid once the game has ended. */
  Validity validity; /* Unless it is GAME_VALID, `winner` is only the side that did not fail. */
  Side winner;
  Termination termination;
  /* Why the game was forfeited or is void. It is a predicate, such as "had not moved after 50 ms";
   * callers put the loser's name before it. */
  GString *reason;
  gboolean hung[2]; /* That side's engine stopped answering, so we had to wait for a timeout. */
};

/* `on_end` will be called with `data` at the end of each game. It may start another. */
void referee_init(Referee *referee, gboolean sync, const CommentStyle *comment_style,
                  GameEndFunc on_end, gpointer data);
void referee_clear(Referee *referee);

/* Forgets the last game, and copies the opening of the next. */
void referee_set_up(Referee *referee, const Rules *rules, const Position *opening);

/* Gives a side its engine and a full clock. `engine` and `control` must last until the game ends.
 */
void referee_seat(Referee *referee, Side side, Engine *engine, Dialect dialect,
                  const TimeControl *control);

/* Starts the game and returns. `on_end` is called later, from the main loop. */
void referee_play(Referee *referee);

/* Decides the game against `loser`, without calling `on_end`. */
void referee_forfeit(Referee *referee, Side loser, Termination termination, const char *reason);
