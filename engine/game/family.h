/* What a family of rules must provide. Each has one file here and a row in rules.c. */
#pragma once

#include "game/rules.h"

struct Family {
  const char *examples; /* of its names, with ", " between them */
  const char *startpos;
  gsize n_heaps; /* 0 for any number */
  gboolean uses_max_take;

  /* TRUE if `name`, in lower case, is one of its games. FALSE with an error if it is meant to be
   * one but is malformed, and without one if it is some other family's. */
  gboolean (*parse)(Rules *rules, const char *name, GError **error);

  /* What a move may do, as a sentence. */
  void (*describe)(const Rules *rules, GString *out);

  /* The move's heaps are already known to exist and to hold what it takes. */
  gboolean (*check_move)(const Rules *rules, const Position *position, const Move *move,
                         GError **error);

  gboolean (*each_move_on)(const Rules *rules, const Position *position, gsize heap,
                           MoveVisitor visit, gpointer data);
  void (*random_move)(const Rules *rules, const Position *position, Random *random, Move *move);

  /* Only where a position has a limit: what it is after `last`, or at the start if that is NULL. */
  guint64 (*next_limit)(const Position *position, const Move *last);
};

extern const Family family_nim, family_heap_game, family_moore, family_wythoff, family_fibonacci;

/* For check_move: the move takes at least 1 from one heap, and splits nothing. */
gboolean family_check_single_take(const Move *move, GError **error);

/* The same, on any number of heaps. */
gboolean family_check_takes(const Move *move, GError **error);

/* For each_move_on: takes of 1 to `most` from a heap. */
gboolean family_each_take(gsize heap, guint64 most, MoveVisitor visit, gpointer data);

/* For random_move: a heap, as likely as the number of moves that `count` finds on it. */
gsize family_random_heap(const Rules *rules, const Position *position, Random *random,
                         double (*count)(const Rules *rules, guint64 size));
