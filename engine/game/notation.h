/* Positions and moves read from text, and checked against the rules. */
#pragma once

#include "game/rules.h"

/* Reads `(startpos | HEAPS [SIDE]) [moves MOVE...]`. On failure the position is meaningless. */
gboolean notation_read_position(const Rules *rules, Position *position, const char *text,
                                GError **error);

/* The same up to the moves, at which it leaves the cursor. */
gboolean notation_read_start(const Rules *rules, Position *position, const char **cursor,
                             GError **error);

/* Plays `MOVE...`, passing over the word `moves`, and tells `played`, if any, of each. On failure
 * the position is meaningless. */
gboolean notation_play_moves(const Rules *rules, Position *position, const char *text,
                             MoveVisitor played, gpointer data, GError **error);

/* Reads one move that is legal here. The error gives the reason alone, without the move. */
gboolean notation_read_move(const Rules *rules, const Position *position, Word word, Move *move,
                            GError **error);

#define MOVE_LIST_LIMIT 1000

/* Writes moves with a blank between them, up to the limit. Use move_list_add as a MoveVisitor. */
typedef struct {
  GString *out;
  guint count;
  gboolean more; /* the limit cut the list short */
} MoveList;
gboolean move_list_add(const Move *move, gpointer list);

/* Ends the list with `more` if it was cut short, or writes `if_empty`. */
void move_list_finish(const MoveList *list, const char *if_empty);
