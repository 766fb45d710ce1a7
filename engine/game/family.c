#include "game/family.h"

gboolean family_check_single_take(const Move *move, GError **error) {
  if (move->n_takes > 1)
    return input_error(error, "a move takes from one heap only");
  return family_check_takes(move, error);
}

gboolean family_check_takes(const Move *move, GError **error) {
  if (move->split > 0)
    return input_error(error, "a heap cannot be split in this game");
  for (guint i = 0; i < move->n_takes; i++)
    if (move->takes[i].amount == 0)
      return input_error(error, "a move takes at least 1");
  return TRUE;
}

gboolean family_each_take(gsize heap, guint64 max_take, MoveVisitor visit, gpointer data) {
  Move move;
  for (guint64 taken = 0; taken < max_take; taken++) {
    move_set(&move, heap, taken + 1);
    if (!visit(&move, data))
      return FALSE;
  }
  return TRUE;
}

gsize family_random_heap(const Rules *rules, const Position *position, Random *random,
                         double (*count_moves)(const Rules *rules, guint64 size)) {
  /* This is weighted reservoir sampling: each heap replaces the choice so far with a probability
   * equal to its share of the moves counted so far. */
  gsize chosen = 0;
  double total = 0;
  for (gsize heap = 0; heap < position->n_heaps; heap++) {
    double moves = count_moves(rules, position->heaps[heap]);
    total += moves;
    if (random_fraction(random) * total < moves)
      chosen = heap;
  }
  return chosen;
}
