/* Chomp has no formula beyond two rows, so its positions are sieved (see sieve/rows.c).
 *
 * A board may be too large to sieve in the time that there is. But a bite near the poisoned square
 * leaves far fewer positions. The hook of thickness T is what lies in the first T rows or the first
 * T columns, and every bite near the corner leaves a part of it. So we sieve thicker and thicker
 * hooks, and look in each for a winning move, before we turn to the whole board. */
#include "solve/methods/sieved.h"

/* A hook is worth sieving first only if the board has this many times as many positions,
 * and would take more than MIN_NODES_FOR_HOOKS, or more than the effort has left. */
#define HOOK_RATIO 16
#define MIN_NODES_FOR_HOOKS (100 * NODES_PER_MS)

static gboolean has_formula(const Theory *theory, const Position *position) {
  return !theory->rules.misere && (position->n_heaps <= 2 || position->heaps[2] == 0);
}

/* Two rows are lost just if the first is longer by 1. */
static gboolean visit_two_row_win(const Position *position, MoveVisitor visit, gpointer data) {
  guint64 excess = position->heaps[0] - (position->n_heaps > 1 ? position->heaps[1] : 0);
  Move move;
  move_set(&move, excess == 0 ? 1 : 0, excess == 0 ? 1 : excess - 1);
  return excess == 1 || visit(&move, data);
}

static gboolean each_winning_move(Theory *theory, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  return has_formula(theory, position) ? visit_two_row_win(position, visit, data)
                                       : sieved_each_winning_move(theory, position, visit, data);
}

static void cut_to_hook(const Position *position, guint64 thickness, Position *hook) {
  position_copy(hook, position);
  for (gsize row = thickness; row < hook->n_heaps; row++)
    hook->heaps[row] = MIN(hook->heaps[row], thickness);
}

/* Looks among the bites that leave at most `thickness` rows and columns untouched for one that the
 * sieve has proven to win. */
static void find_sieved_bite(const Sieve *sieve, const Position *position, guint64 thickness,
                             Move *move) {
  g_auto(Position) after = {0};
  for (gsize row = 0; row < position->n_heaps && row <= thickness; row++) {
    guint64 length = position->heaps[row], shortest = row == 0 ? 1 : 0;
    for (guint64 left = MIN(length, thickness + 1); left-- > shortest;) {
      if (!effort_watch_clock(sieve->effort, 1 + position->n_heaps / 16))
        return;
      Move bite;
      move_set(&bite, row, length - left);
      position_copy(&after, position);
      rules_play(sieve->rules, &after, &bite);
      if (sieve_outcome(sieve, &after) == OUTCOME_LOSS) {
        move_keep_first(&bite, move);
        return;
      }
    }
  }
}

/* Looks for a winning move in thicker and thicker hooks. `move` is left as it is if none is found.
 * Returns FALSE if the effort or the memory ran out, and so would not suffice for the whole. */
static gboolean find_win_in_hooks(Shelf *shelf, const Position *position, Move *move) {
  SieveSize whole, size;
  if (shelf_find(shelf, position) != NULL)
    return TRUE;
  if (!shelf_measure(shelf, position, &whole))
    return FALSE;
  guint64 nodes_left = effort_nodes_left(shelf->plan.effort);
  if (whole.nodes <= (double)MIN(MIN_NODES_FOR_HOOKS, nodes_left))
    return TRUE;
  g_auto(Position) hook = {0};
  for (guint64 thickness = 1; move->n_takes == 0; thickness++) {
    cut_to_hook(position, thickness, &hook);
    if (!shelf_measure(shelf, &hook, &size))
      return FALSE;
    if (size.nodes >= whole.nodes / HOOK_RATIO)
      return TRUE;
    Sieve *sieve = shelf_obtain(shelf, &hook);
    if (sieve == NULL)
      return FALSE;
    gboolean is_finished = sieve_run(sieve, &hook, 0);
    find_sieved_bite(sieve, position, thickness, move);
    if (!is_finished)
      return FALSE;
  }
  return TRUE;
}

static void solve(Theory *theory, const Position *position, Verdict *verdict) {
  Move *move = &verdict->move;
  if (has_formula(theory, position))
    verdict->outcome =
        visit_two_row_win(position, move_keep_first, move) ? OUTCOME_LOSS : OUTCOME_WIN;
  else if (find_win_in_hooks(sieved_shelf(theory), position, move) && move->n_takes == 0)
    sieved_solve(theory, position, verdict);
  else if (move->n_takes > 0)
    verdict->outcome = OUTCOME_WIN;
}

static void explain(Theory *theory, const Position *position, const Verdict *verdict,
                    GString *out) {
  if (has_formula(theory, position))
    text_append(out, "With two rows or one, a position is lost just if row a is longer than row b "
                     "by 1. From any other, a move makes it so.\n");
  else
    sieved_explain(theory, position, verdict, out);
}

static gboolean applies_to(const Rules *rules) {
  return rules->family == &family_chomp;
}

const Method method_chomp = {
    .applies_to = applies_to,
    .has_formula = has_formula,
    .each_winning_move = each_winning_move,
    .solve = solve,
    .outcome = sieved_outcome,
    .explain = explain,
    .value = sieved_value,
    .each_move_to_value = sieved_each_move_to_value,
    .sieve = &sieve_rows,
    .free_tables = sieved_free_tables,
};
