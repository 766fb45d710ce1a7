/* Wythoff's game: take from one of two heaps, or the same from both. */
#include "game/family.h"

static gboolean parse(Rules *rules, const char *name, G_GNUC_UNUSED GError **error) {
  rules->style = MOVES_SEVERAL;
  return g_str_equal(name, "wythoff");
}

static void describe(G_GNUC_UNUSED const Rules *rules, GString *out) {
  text_append(out, "Wythoff's game: take any number from one heap, or the same from both.");
}

static gboolean check_move(G_GNUC_UNUSED const Rules *rules, G_GNUC_UNUSED const Position *position,
                           const Move *move, GError **error) {
  return family_check_takes(move, error) &&
         (move->n_takes == 1 || move->takes[0].amount == move->takes[1].amount ||
          input_error(error, "a move on both heaps takes the same from each"));
}

static gboolean each_move_on(G_GNUC_UNUSED const Rules *rules, const Position *position, gsize heap,
                             MoveVisitor visit, gpointer data) {
  Move move;
  for (guint64 taken = 0; taken < position->heaps[heap]; taken++) {
    move_set(&move, heap, taken + 1);
    if (!visit(&move, data))
      return FALSE;
    move.takes[move.n_takes++] = (Take){1, taken + 1};
    if (heap == 0 && taken < position->heaps[1] && !visit(&move, data))
      return FALSE;
  }
  return TRUE;
}

static void random_move(G_GNUC_UNUSED const Rules *rules, const Position *position, Random *random,
                        Move *move) {
  const guint64 most[] = {position->heaps[0], position->heaps[1],
                          MIN(position->heaps[0], position->heaps[1])};
  double total = 0;
  for (gsize kind = 0; kind < G_N_ELEMENTS(most); kind++) {
    total += (double)most[kind];
    if (random_fraction(random) * total >= (double)most[kind])
      continue;
    move_set(move, kind % 2, random_between(random, 1, most[kind]));
    if (kind == 2)
      move->takes[move->n_takes++] = (Take){1, move->takes[0].amount};
  }
}

const Family family_wythoff = {
    .examples = "wythoff",
    .startpos = "7/12",
    .n_heaps = 2,
    .parse = parse,
    .describe = describe,
    .check_move = check_move,
    .each_move_on = each_move_on,
    .random_move = random_move,
};
