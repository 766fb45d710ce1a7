/* The words after `go`. */
#pragma once

#include "game/rules.h"
#include "protocol/task.h"

#define LIMIT_UNSET (-1)

/* Times are in milliseconds. A clock that has gone below zero reads 0. */
typedef struct {
  gint64 time[2], increment[2]; /* by Side */
  gint64 movestogo, movetime, depth, nodes, mate;
  gboolean infinite, ponder;
  const char *searchmoves; /* the text after that word, or NULL */
} Limits;

/* Reads all that it can. The error is about the first thing that it could not. */
gboolean limits_parse(Limits *limits, const char *text, GError **error);

/* What `mover` may spend on this move, leaving `overhead_ms` for the reply to arrive. */
Budget limits_budget(const Limits *limits, Side mover, gint64 overhead_ms);

/* Adds the legal `searchmoves` to `moves`, an array of Move. The error is about the first other. */
gboolean limits_read_searchmoves(const Limits *limits, const Rules *rules, const Position *position,
                                 GArray *moves, GError **error);
