/* In Greedy Nim a move takes any number from a largest heap. */
#include "game/family.h"

static guint64 largest_size(const Position *position) {
  return position->heaps[position_largest_heap(position)];
}

static gboolean each_move_on(G_GNUC_UNUSED const Rules *rules, const Position *position, gsize heap,
                             MoveVisitor visit, gpointer data) {
  guint64 size = position->heaps[heap];
  return size < largest_size(position) || family_each_take(heap, size, visit, data);
}

static gboolean each_move(G_GNUC_UNUSED const Rules *rules, const Position *position,
                          MoveVisitor visit, gpointer data) {
  guint64 largest = largest_size(position);
  for (gsize heap = 0; heap < position->n_heaps; heap++)
    if (position->heaps[heap] == largest && !family_each_take(heap, largest, visit, data))
      return FALSE;
  return TRUE;
}

static gboolean check_move(G_GNUC_UNUSED const Rules *rules, const Position *position,
                           const Move *move, GError **error) {
  if (!family_check_single_take(move, error))
    return FALSE;
  gsize largest = position_largest_heap(position);
  if (position->heaps[move->takes[0].heap] < position->heaps[largest])
    return input_error(error, "a move takes from a largest heap, such as heap %s", LABEL(largest));
  return TRUE;
}

static void random_move(G_GNUC_UNUSED const Rules *rules, const Position *position, Random *random,
                        Move *move) {
  guint64 largest = largest_size(position), n_seen = 0;
  gsize chosen = 0;
  for (gsize heap = 0; heap < position->n_heaps; heap++)
    if (position->heaps[heap] == largest && random_between(random, 1, ++n_seen) == 1)
      chosen = heap;
  move_set(move, chosen, random_between(random, 1, largest));
}

static double count_legal_moves(G_GNUC_UNUSED const Rules *rules, const Position *position) {
  guint64 largest = largest_size(position);
  gsize n_largest = 0;
  for (gsize heap = 0; heap < position->n_heaps; heap++)
    n_largest += position->heaps[heap] == largest;
  return (double)n_largest * (double)largest;
}

static const CatalogueEntry catalogue[] = {
    {"greedy", "Greedy Nim", "Take any number from a largest heap.", SOLVED_EXACTLY},
    {0},
};

const Family family_greedy = {
    .catalogue = catalogue,
    .canonicalize = position_sort,
    .startpos = "3/4/5",
    .each_move_on = each_move_on,
    .each_move = each_move,
    .check_move = check_move,
    .random_move = random_move,
    .count_legal_moves = count_legal_moves,
};
