/* Staircase Nim in normal play is Nim on heaps a, c, e, ... A move from one of those lowers it, as
 * in Nim. A move onto one of them can be answered by moving the same objects on down. So the
 * nim-sum of those heaps is also the value. Misère play has no formula, and is sieved. */
#include "solve/methods/sieved.h"

static guint64 alternate_sum(const Position *position) {
  guint64 sum = 0;
  for (gsize i = 0; i < position->n_heaps; i += 2)
    sum ^= position->heaps[i];
  return sum;
}

/* The one amount that changes the nim-sum by `sum` when it is moved from this heap, or 0 if none
 * does. */
static guint64 winning_amount(const Position *position, gsize heap, guint64 sum) {
  guint64 counted = position->heaps[heap - heap % 2], target = counted ^ sum;
  if (heap % 2 == 0)
    return target < counted ? counted - target : 0;
  return target > counted && target - counted <= position->heaps[heap] ? target - counted : 0;
}

static gboolean value(G_GNUC_UNUSED Theory *theory, const Position *position, UInt128 *value) {
  *value = (UInt128){.low = alternate_sum(position)};
  return TRUE;
}

static gboolean each_move_to_value(G_GNUC_UNUSED Theory *theory, const Position *position,
                                   guint64 value, MoveVisitor visit, gpointer data) {
  guint64 sum = alternate_sum(position) ^ value;
  for (gsize heap = 0; heap < position->n_heaps; heap++) {
    Move move;
    move_set(&move, heap, winning_amount(position, heap, sum));
    if (move.takes[0].amount > 0 && !visit(&move, data))
      return FALSE;
  }
  return TRUE;
}

static gboolean each_winning_move(Theory *theory, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  return each_move_to_value(theory, position, 0, visit, data);
}

static void explain(G_GNUC_UNUSED Theory *theory, const Position *position,
                    G_GNUC_UNUSED const Verdict *verdict, GString *out) {
  text_append(out, "Only heaps a, c, e, ... count in the nim-sum: whatever is moved onto one of "
                   "them can be moved on at once.\n");
  method_explain_nimsum((UInt128){.low = alternate_sum(position)}, out);
}

static gboolean applies_to(const Rules *rules) {
  return rules->family == &family_staircase && !rules->misere;
}

const Method method_staircase = {
    .applies_to = applies_to,
    .has_formula = method_always_has_formula,
    .each_winning_move = each_winning_move,
    .explain = explain,
    .value = value,
    .each_move_to_value = each_move_to_value,
    .reach = method_reaches_all,
};

static gboolean is_misere_staircase(const Rules *rules) {
  return rules->family == &family_staircase && rules->misere;
}

const Method method_misere_staircase = {
    .applies_to = is_misere_staircase,
    .each_winning_move = sieved_each_winning_move,
    .solve = sieved_solve,
    .outcome = sieved_outcome,
    .falls_back_on_search = TRUE,
    .explain = sieved_explain,
    .sieve = &sieve_rows,
    .free_tables = sieved_free_tables,
};
