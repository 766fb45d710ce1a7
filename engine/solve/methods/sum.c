/* A sum of games in normal play, by the Sprague-Grundy theorem: each heap counts as the Nim heap of
 * its value, whichever game it follows. Each game has a solver of its own that supplies the values.
 * Misère play has no such theorem, and goes to the general search. */
#include "game/families/sum.h"

#include "solve/explain.h"
#include "solve/method.h"

/* solver->tables is an array of the games' solvers, each made when it is first needed. */
static Solver *solver_of_heap(Solver *solver, const Position *position, gsize heap) {
  if (solver->tables == NULL)
    solver->tables = g_new0(Solver *, POSITION_MAX_GAMES);
  Solver **slot = (Solver **)solver->tables + position->games[heap];
  if (*slot == NULL) {
    Rules game = sum_game(&solver->rules, position->games[heap]);
    *slot = solver_new(&game);
    (*slot)->effort = solver->effort;
  }
  return *slot;
}

static void free_tables(Solver *solver) {
  Solver **solvers = solver->tables;
  for (guint i = 0; i < POSITION_MAX_GAMES; i++)
    g_clear_pointer(&solvers[i], solver_free);
  g_free(solver->tables);
}

static gboolean find_value(Solver *solver, const Position *position, gsize heap, UInt128 *value) {
  return solver_wide_heap_value(solver_of_heap(solver, position, heap), position->heaps[heap],
                                value) == NIMSUM_KNOWN;
}

/* XORs the heaps' values into `sum`. Returns the first heap whose value is unknown, or n_heaps. */
static gsize add_values(Solver *solver, const Position *position, UInt128 *sum) {
  *sum = (UInt128){0};
  gsize heap = 0;
  for (UInt128 value; heap < position->n_heaps && find_value(solver, position, heap, &value);
       heap++)
    *sum = uint128_xor(*sum, value);
  return heap;
}

static NimSumStatus wide_nimsum(Solver *solver, const Position *position, UInt128 *sum) {
  if (!position->has_games)
    return NIMSUM_NONE;
  return add_values(solver, position, sum) == position->n_heaps ? NIMSUM_KNOWN : NIMSUM_UNKNOWN;
}

/* Visits the moves that change the nim-sum from `sum` to 0, or only those that lower a heap's
 * value. Every won position has one of those. Returns FALSE if anything stopped it. */
static gboolean each_win(Solver *solver, const Position *position, UInt128 sum,
                         gboolean only_lowering, MoveVisitor visit, gpointer data) {
  for (gsize heap = 0; heap < position->n_heaps && !uint128_is_below(sum, 1); heap++) {
    UInt128 value;
    if (!effort_watch_clock(solver->effort, 1) || !find_value(solver, position, heap, &value))
      return FALSE;
    UInt128 target = uint128_xor(value, sum);
    /* Only the largest heap of Lasker's Nim has a value beyond 64 bits, and no move leaves it. */
    if (target.high > 0 || (only_lowering && uint128_compare(target, value) > 0))
      continue;
    if (!solver_each_move_to_value(solver_of_heap(solver, position, heap), heap,
                                   position->heaps[heap], target.low, visit, data))
      return FALSE;
  }
  return TRUE;
}

static gboolean each_winning_move(Solver *solver, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  UInt128 sum;
  return wide_nimsum(solver, position, &sum) == NIMSUM_KNOWN &&
         each_win(solver, position, sum, FALSE, visit, data);
}

static Outcome outcome(Solver *solver, const Position *position) {
  UInt128 sum;
  if (wide_nimsum(solver, position, &sum) != NIMSUM_KNOWN)
    return OUTCOME_UNKNOWN;
  return uint128_is_below(sum, 1) ? OUTCOME_LOSS : OUTCOME_WIN;
}

/* Moves in a heap whose value is unknown, as that heap's game would if it stood alone. */
static void guess_move(Solver *solver, const Position *position, gsize heap, Move *move) {
  Verdict alone;
  solver_solve(solver_of_heap(solver, position, heap),
               &(Position){.heaps = &position->heaps[heap], .n_heaps = 1}, &alone);
  move_keep_first(&alone.move, move);
  move->takes[0].heap = heap;
}

static void solve(Solver *solver, const Position *position, Verdict *verdict) {
  Move *move = &verdict->move;
  UInt128 sum;
  gsize unknown_heap = add_values(solver, position, &sum);
  if (unknown_heap < position->n_heaps) {
    guess_move(solver, position, unknown_heap, move);
  } else if (uint128_is_below(sum, 1)) {
    verdict->outcome = OUTCOME_LOSS;
  } else {
    each_win(solver, position, sum, TRUE, move_keep_first, move);
    /* A limit may come first, and a win is not reported without its move. */
    verdict->outcome = move->n_takes > 0 ? OUTCOME_WIN : OUTCOME_UNKNOWN;
  }
  if (move->n_takes == 0)
    method_delaying_move(solver, position, move);
}

static void tabulate(Solver *solver, const Position *position, GString *out) {
  explain_table(solver, position, "value", out);
}

static void explain(Solver *solver, const Position *position, G_GNUC_UNUSED const Verdict *verdict,
                    GString *out) {
  text_append(out, "Each heap counts as the Nim heap of its value in its own game, so the nim-sum "
                   "of the values decides the sum.\n");
  UInt128 sum;
  gsize unknown_heap = add_values(solver, position, &sum);
  if (unknown_heap < position->n_heaps)
    g_string_append_printf(out, "The value of heap %s is not known.\n", LABEL(unknown_heap));
  else if (sum.high == 0)
    explain_nimsum(sum.low, out);
}

const Method method_sum = {
    .family = &family_sum,
    .normal_play_only = TRUE,
    .solve = solve,
    .outcome = outcome,
    .each_winning_move = each_winning_move,
    .tabulate = tabulate,
    .explain = explain,
    .wide_nimsum = wide_nimsum,
    .free_tables = free_tables,
};
