/* A game that the site lists, held in compact form until the site is written. */
#pragma once

#include "match/store/loader.h"

/* A larger game is listed, but has no replay. */
#define MAX_REPLAY_HEAPS 200
#define MAX_REPLAY_BYTES 16000

/* A KeptGame is counted by reference, because samples and snapshots share it. Once it is in a
 * snapshot, it never changes. */
typedef struct {
  guint64 serial;   /* Its place among the games that were read or played. */
  guint64 number;   /* From its Game tag, or else its serial. */
  guint64 priority; /* A hash of the number. A sample keeps the games with the lowest. */
  const EntrantStats *players[2]; /* By Side. They belong to the standings. */
  gboolean has_winner;
  Side winner;
  Termination termination;
  char *reason; /* Why it was forfeited, fit to publish, or NULL. */
  guint n_moves, n_mistakes[2];

  /* These are empty if the game has no replay. */
  Rules rules;
  char *text;       /* As history_write writes it. */
  guint8 *outcomes; /* The Outcome after each number of plies. Also NULL if it has no moves. */
} KeptGame;

/* Returns a game with no players and no replay, and one reference. */
KeptGame *kept_game_new(void);
void kept_game_unref(gpointer game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeptGame, kept_game_unref)

/* Copies the result and the reason for a forfeit. The game's players must have been set. */
void kept_game_set_result(KeptGame *game, const Record *record);

/* Copies the moves, unless the game is too large. `rules` equal the history's, and let many games
 * share one copy. `grader` has graded the game, unless that has no moves. */
void kept_game_set_moves(KeptGame *game, const History *history, const Rules *rules,
                         const Grader *grader);
