/* The interface between rules.c and the families. A family is a set of games that share their code,
 * such as all the octal games. Each has one file in families/ and one entry in the table in
 * rules.c. Code outside game/ plays a game through rules.h. */
#pragma once

#include "game/rules.h"

struct Family {
  const char *examples;   /* Some names that `parse` accepts, separated by ", ". */
  const char *startpos;   /* The heaps that the word `startpos` stands for. */
  gsize n_heaps;          /* How many heaps its games are played on, or 0 for any number. */
  gboolean uses_max_take; /* Whether its games obey the MaxTake option. */

  /* If `name`, which is in lower case, is one of this family's games, fills in `rules` and returns
   * TRUE. Returns FALSE with an error if the name belongs to this family but is malformed, and
   * FALSE without an error if it does not belong to this family. */
  gboolean (*parse)(Rules *rules, const char *name, GError **error);

  /* Appends a sentence that says what a move may do. */
  void (*describe)(const Rules *rules, GString *out);

  /* Returns FALSE, with the reason, if the move is illegal. The caller has already checked that
   * each heap in the move exists, is not empty, and holds as much as the move takes. */
  gboolean (*check_move)(const Rules *rules, const Position *position, const Move *move,
                         GError **error);

  /* Visits the legal moves whose first heap is `heap`, in the order of move_compare. Returns FALSE
   * if the visitor stopped early. */
  gboolean (*each_move_on)(const Rules *rules, const Position *position, gsize heap,
                           MoveVisitor visit, gpointer data);
  /* Picks a legal move uniformly at random. The game is not over. */
  void (*random_move)(const Rules *rules, const Position *position, Random *random, Move *move);

  /* NULL unless positions carry a limit on the next take, as in Fibonacci Nim. Returns the limit
   * for a position just reached by the move `last`, or for a starting position if `last` is
   * NULL. */
  guint64 (*next_limit)(const Position *position, const Move *last);
};

extern const Family family_nim, family_heap_game, family_moore, family_wythoff, family_fibonacci;

/* A helper for check_move. Checks that the move takes at least 1 from one heap, and does not
 * split. */
gboolean family_check_single_take(const Move *move, GError **error);

/* Like family_check_single_take, but the move may take from several heaps. */
gboolean family_check_takes(const Move *move, GError **error);

/* A helper for each_move_on. Visits the moves that take 1 to `max_take` from the heap. Returns
 * FALSE if the visitor stopped early. */
gboolean family_each_take(gsize heap, guint64 max_take, MoveVisitor visit, gpointer data);

/* A helper for random_move. Picks a heap with a probability in proportion to its number of moves,
 * which `count_moves` gives for a heap of any size. */
gsize family_random_heap(const Rules *rules, const Position *position, Random *random,
                         double (*count_moves)(const Rules *rules, guint64 size));
