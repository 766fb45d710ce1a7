/* A move and its notation. Whether it is legal is for the rules to say. */
#pragma once

#include "base/text.h"

#define MOVE_MAX_TAKES 16

typedef struct {
  gsize heap;
  guint64 amount;
} Take;

typedef struct {
  guint n_takes;              /* 0 stands for no move */
  guint64 split;              /* how many more leave the first take's heap, as a new last heap */
  Take takes[MOVE_MAX_TAKES]; /* by rising heap */
} Move;

/* Receives moves one by one, and returns FALSE when it has had enough. */
typedef gboolean (*MoveVisitor)(const Move *move, gpointer data);

static inline void move_set(Move *move, gsize heap, guint64 amount) {
  move->n_takes = 1;
  move->split = 0;
  move->takes[0] = (Take){heap, amount};
}

/* A MoveVisitor that keeps the first move, in the Move that it is given. */
gboolean move_keep_first(const Move *move, gpointer kept);

gboolean move_parse(Move *move, Word word, GError **error);

/* Writes `a2`, `a2c5` or `a2a3`, and `(none)` for no move. */
void move_write(const Move *move, GString *out);

/* The order of every list and tie: by heap, then take, then the part split off. */
int move_compare(const Move *a, const Move *b);

/* Heaps are labelled a to z, aa, ab, ... */
typedef struct {
  char text[16];
} Label;
Label heap_label(gsize heap);
#define LABEL(heap) (heap_label(heap).text)
gboolean heap_label_parse(Word word, gsize *heap);
