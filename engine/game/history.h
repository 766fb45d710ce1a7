/* One game: where it began, its moves, and a place among them that undo and redo shift. */
#pragma once

#include "game/rules.h"

/* Read the fields freely, and change them only through the functions. */
typedef struct {
  Rules rules;
  Position start;
  Position position; /* after `ply` moves */
  guint ply;
  GString *moves; /* each after a blank */
  GArray *ends;   /* of gsize: where each move ends in `moves` */
} History;

void history_init(History *history);
void history_clear(History *history);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(History, history_clear)

void history_begin(History *history, const Rules *rules, const Position *start);

/* Begins from `HEAPS [SIDE] [moves MOVE...]`. On failure the history is meaningless. */
gboolean history_read(History *history, const Rules *rules, const char *text, GError **error);

/* The same form, with the first `plies` moves. */
void history_write(const History *history, guint plies, GString *out);

/* Plays a legal move at the current place, and forgets any moves after it. */
gboolean history_play(History *history, Word move, GError **error);
gboolean history_play_all(History *history, const char *text, GError **error);

void history_go_to(History *history, guint ply);

static inline guint history_length(const History *history) {
  return history->ends->len;
}

/* Move number `ply`, from 0, as it is written, and who makes it. */
Word history_move(const History *history, guint ply);
Side history_mover(const History *history, guint ply);

/* Plays that move on a position that stands just before it. */
void history_replay(const History *history, guint ply, Position *position);

gboolean history_is_over(const History *history);
