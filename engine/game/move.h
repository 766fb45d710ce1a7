/* A move and its notation. This module knows nothing of legality, which rules.h decides.
 *
 * `a2` takes 2 from heap a, and `a2c5` also takes 5 from heap c. `a2a3` takes 2 from heap a and
 * then splits 3 more off it, which become a new heap at the end of the position. */
#pragma once

#include "base/text.h"

/* The most heaps that one move can take from. */
#define MOVE_MAX_TAKES 16

/* What a move removes from one heap. */
typedef struct {
  gsize heap; /* The heap's index, from 0. */
  guint64 amount;
} Take;

typedef struct {
  guint n_takes;              /* 0 means that there is no move. */
  guint64 split;              /* The size of the part split off the first take's heap, or 0. */
  Take takes[MOVE_MAX_TAKES]; /* In ascending order of heap. */
} Move;

/* A callback that is given moves one at a time. It returns TRUE to continue, or FALSE to stop. The
 * move is valid only during the call. */
typedef gboolean (*MoveVisitor)(const Move *move, gpointer data);

/* Sets `move` to a take from one heap, with no split. */
static inline void move_set(Move *move, gsize heap, guint64 amount) {
  move->n_takes = 1;
  move->split = 0;
  move->takes[0] = (Take){heap, amount};
}

/* A MoveVisitor that copies the first move into `kept`, which points to a Move, and stops. */
gboolean move_keep_first(const Move *move, gpointer kept);

/* Parses a move, ignoring case. The heaps may be named in any order. */
gboolean move_parse(Move *move, Word word, GError **error);

/* Appends the move in the notation above, or `(none)` if there is no move. */
void move_write(const Move *move, GString *out);

/* Compares moves as strcmp does strings: by heap, then by amount, then by the part split off. Every
 * list of moves is in this order, and ties between moves are broken by it. */
int move_compare(const Move *a, const Move *b);

/* Heaps are labelled a to z, aa, ab, ... */
typedef struct {
  char text[16];
} Label;

/* Returns the label of the heap with this index. LABEL(heap) gives that label as a C string, which
 * lasts until the end of the full expression. */
Label heap_label(gsize heap);
#define LABEL(heap) (heap_label(heap).text)

/* Converts a label, in either case, to a heap's index. Returns FALSE if the word is not a label. */
gboolean heap_label_parse(Word word, gsize *heap);
