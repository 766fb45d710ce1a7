/* The method for a heap game whose values have a formula; see values/formula.h. Misère play and the
 * quotients are those of any other heap game. */
#include "solve/explain.h"
#include "solve/method.h"
#include "solve/values/formula.h"

static gboolean is_zero(UInt128 number) {
  return uint128_is_below(number, 1);
}

static UInt128 sum_values(const HeapFormula *formula, const Position *position) {
  UInt128 sum = {0};
  for (gsize heap = 0; heap < position->n_heaps; heap++)
    sum = uint128_xor(sum, formula->value(position->heaps[heap]));
  return sum;
}

static UInt128 nimsum_of(Solver *solver, const Position *position) {
  return sum_values(heap_formula_of(&solver->rules), position);
}

static NimSumStatus wide_nimsum(Solver *solver, const Position *position, UInt128 *sum) {
  *sum = nimsum_of(solver, position);
  return NIMSUM_KNOWN;
}

static gboolean each_move_to_value(Solver *solver, gsize heap, guint64 size, guint64 value,
                                   MoveVisitor visit, gpointer data) {
  WantedMoves wanted = {heap, size, value, visit, data};
  return heap_formula_of(&solver->rules)->each_move(&wanted, solver->effort);
}

/* Visits the winning moves, or only those that lower a heap's value. Every won position has one of
 * those, and they are the quickest to find. Returns FALSE if anything stopped it. */
static gboolean each_win(Solver *solver, const Position *position, gboolean only_lowering,
                         MoveVisitor visit, gpointer data) {
  const HeapFormula *formula = heap_formula_of(&solver->rules);
  UInt128 sum = sum_values(formula, position);
  for (gsize heap = 0; heap < position->n_heaps && !is_zero(sum); heap++) {
    UInt128 value = formula->value(position->heaps[heap]), target = uint128_xor(value, sum);
    /* Only the largest heap has a value beyond 64 bits, and no move leaves that heap. */
    if (target.high > 0 || (only_lowering && uint128_compare(target, value) > 0))
      continue;
    WantedMoves wanted = {heap, position->heaps[heap], target.low, visit, data};
    if (!formula->each_move(&wanted, solver->effort))
      return FALSE;
  }
  return TRUE;
}

static gboolean each_winning_move(Solver *solver, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  if (solver->rules.misere)
    return method_heap_game.each_winning_move(solver, position, visit, data);
  return each_win(solver, position, FALSE, visit, data);
}

static Outcome outcome(Solver *solver, const Position *position) {
  if (solver->rules.misere)
    return method_heap_game.outcome(solver, position);
  return is_zero(nimsum_of(solver, position)) ? OUTCOME_LOSS : OUTCOME_WIN;
}

static void solve(Solver *solver, const Position *position, Verdict *verdict) {
  if (solver->rules.misere) {
    method_heap_game.solve(solver, position, verdict);
    return;
  }
  gboolean is_complete = each_win(solver, position, TRUE, move_keep_first, &verdict->move);
  method_conclude_listing(solver, position, is_complete, verdict);
}

/* Whether some heap's value does not fit in the 64 bits of a table's column. */
static gboolean has_wide_value(Solver *solver, const Position *position) {
  guint64 largest = position->heaps[position_largest_heap(position)];
  return heap_formula_of(&solver->rules)->value(largest).high > 0;
}

static void tabulate(Solver *solver, const Position *position, GString *out) {
  if (!solver->rules.misere)
    explain_table(solver, position, "value", out);
}

static void explain(Solver *solver, const Position *position, const Verdict *verdict,
                    GString *out) {
  if (solver->rules.misere) {
    method_heap_game.explain(solver, position, verdict, out);
    return;
  }
  g_string_append_printf(out, "%s\n", heap_formula_of(&solver->rules)->explanation);
  UInt128 sum = nimsum_of(solver, position);
  if (has_wide_value(solver, position)) {
    text_append(out, "The nim-sum, which is the XOR of the values, is ");
    uint128_write(sum, out);
    text_append(out, is_zero(sum) ? ": every move changes that.\n"
                                  : ", not 0: a winning move makes it 0.\n");
  } else {
    explain_nimsum(sum.low, out);
  }
}

static gboolean period(Solver *solver, G_GNUC_UNUSED guint64 to, G_GNUC_UNUSED Period *found,
                       GError **error) {
  return input_error(error, "%s has no period: its values follow a formula, and have no bound",
                     solver->rules.name);
}

static void quotient(Solver *solver, guint64 to, QuotientDescription *description) {
  method_heap_game.quotient(solver, to, description);
}

static void free_tables(Solver *solver) {
  method_heap_game.free_tables(solver);
}

static gboolean has_formula(const Rules *rules) {
  return heap_formula_of(rules) != NULL;
}

const Method method_heap_formula = {
    .family = &family_heap_game,
    .applies_to = has_formula,
    .solve = solve,
    .outcome = outcome,
    .each_winning_move = each_winning_move,
    .tabulate = tabulate,
    .explain = explain,
    .wide_nimsum = wide_nimsum,
    .each_move_to_value = each_move_to_value,
    .period = period,
    .quotient = quotient,
    .free_tables = free_tables,
};
