/* Circular Nim is sieved, except on a circle so small that any K heaps are neighbours. There it is
 * Moore's Nim. With K = 1 it is Nim, and Nim's method has it. */
#include "game/families/moore.h"
#include "solve/methods/sieved.h"

static gboolean applies_to(const Rules *rules) {
  return rules->family == &family_circular;
}

static gboolean is_moore(const Theory *theory, const Position *position) {
  return position->n_heaps <= moore_max_heaps(&theory->rules) + 1;
}

static gboolean each_winning_move(Theory *theory, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  return is_moore(theory, position) ? method_moore.each_winning_move(theory, position, visit, data)
                                    : sieved_each_winning_move(theory, position, visit, data);
}

static void solve(Theory *theory, const Position *position, Verdict *verdict) {
  (is_moore(theory, position) ? method_moore.solve : sieved_solve)(theory, position, verdict);
}

static void explain(Theory *theory, const Position *position, const Verdict *verdict,
                    GString *out) {
  if (is_moore(theory, position))
    text_append(
        out,
        "On so small a circle the heaps of any move are neighbours, so this is Moore's Nim.\n");
  (is_moore(theory, position) ? method_moore.explain : sieved_explain)(theory, position, verdict,
                                                                       out);
}

const Method method_circular = {
    .applies_to = applies_to,
    .has_formula = is_moore,
    .each_winning_move = each_winning_move,
    .solve = solve,
    .outcome = sieved_outcome,
    .falls_back_on_search = TRUE,
    .explain = explain,
    .value = sieved_value,
    .each_move_to_value = sieved_each_move_to_value,
    .sieve = &sieve_box,
    .free_tables = sieved_free_tables,
};
