/* Parses the limits that follow `go`, and turns them into a budget for one move. */
#pragma once

#include "game/rules.h"
#include "protocol/task.h"

#define LIMIT_UNSET (-1)

/* Times are in milliseconds, and a negative number is read as 0. A limit that was not given is
 * LIMIT_UNSET, except that `increment` and `movestogo` are then 0. */
typedef struct {
  const char *command;          /* The command that gave them, for error messages. */
  gint64 time[2], increment[2]; /* Indexed by Side. */
  gint64 movestogo, movetime, depth, nodes, mate;
  gboolean infinite, ponder;
  const char *searchmoves; /* The text after the word `searchmoves`, or NULL. */
} Limits;

/* Parses as much as it can, so that `limits` is usable even after a failure. The error describes
 * the first word that could not be read. `limits` points into `text`. */
gboolean limits_parse(Limits *limits, const char *text, GError **error);

/* Parses the limits that follow a query, which may be only `movetime` and `nodes`. */
gboolean limits_parse_for_query(Limits *limits, const char *text, GError **error);

/* Returns what `mover` may spend on this move, leaving `overhead_ms` for the reply to arrive. */
Budget limits_budget(const Limits *limits, Side mover, gint64 overhead_ms);

/* Appends the legal `searchmoves` to `moves`, an array of Move. If some are illegal, the others are
 * still appended, and the error describes the first illegal one. Nothing is appended for a list of
 * every legal move in order, which may be of any length. */
gboolean limits_read_searchmoves(const Limits *limits, const Rules *rules, const Position *position,
                                 GArray *moves, GError **error);
