/* Octal, subtraction and Grundy's games: Sprague-Grundy values in normal play. heaps/ has the
 * machinery, and misère play. */
#include "game/families/heap-game.h"

#include "solve/explain.h"
#include "solve/method.h"
#include "solve/misere/misere.h"
#include "solve/values/move-filter.h"

typedef struct {
  Values values;
  Misere misere;
} Tables;

static Tables *tables_of(Solver *solver) {
  if (solver->tables == NULL) {
    Tables *tables = solver->tables = g_new0(Tables, 1);
    values_init(&tables->values, &solver->rules, &solver->effort);
  }
  return solver->tables;
}

static Misere *misere_of(Solver *solver) {
  Tables *tables = tables_of(solver);
  if (tables->misere.values == NULL)
    misere_init(&tables->misere, &tables->values);
  return &tables->misere;
}

static void free_tables(Solver *solver) {
  Tables *tables = solver->tables;
  if (tables->misere.values != NULL)
    misere_clear(&tables->misere);
  values_clear(&tables->values);
  g_free(tables);
}

static guint64 value_of(Solver *solver, guint64 size) {
  return sequence_get(&tables_of(solver)->values.known, size);
}

static NimSumStatus nimsum(Solver *solver, const Position *position, guint64 *sum) {
  if (!values_extend_to(&tables_of(solver)->values,
                        position->heaps[position_largest_heap(position)]))
    return NIMSUM_UNKNOWN;
  *sum = 0;
  for (gsize i = 0; i < position->n_heaps; i++)
    *sum ^= value_of(solver, position->heaps[i]);
  return NIMSUM_KNOWN;
}

static gboolean period(Solver *solver, guint64 to, Period *found, GError **error) {
  if (!values_can_prove_period(&solver->rules))
    return input_error(
        error,
        "no period is proven for %s: the test is for octal codes and finite subtraction sets",
        solver->rules.name);
  /* Values of its own, since the solver's may reach beyond `to`. */
  g_auto(Values) values;
  values_init(&values, &solver->rules, &solver->effort);
  values_find_period(&values, to);
  *found = (Period){values.known.period, values.known.preperiod, MAX(values.known.count, 1) - 1};
  return TRUE;
}

static Quotient *quotient(Solver *solver) {
  return &misere_of(solver)->quotient;
}

static gboolean is_goal(guint first, guint second, gconstpointer goal) {
  return (first ^ second) == *(const guint64 *)goal;
}

static gboolean sift(Solver *solver, const Position *position, gsize heap, guint64 sum,
                     Effort *effort, MoveVisitor visit, gpointer data) {
  guint64 size = position->heaps[heap], goal = sum ^ value_of(solver, size);
  MoveFilter filter = {&solver->rules, &tables_of(solver)->values.known, is_goal, &goal, effort};
  return move_filter_visit(&filter, heap, size, visit, data);
}

/* Equal halves cancel out whatever their value, and bring a huge heap within reach soonest. */
static void guess(Solver *solver, const Position *position, Move *move) {
  method_delaying_move(solver, position, move);
  gsize heap = move->takes[0].heap;
  guint64 size = position->heaps[heap];
  for (HeapMove take = {0};
       !solver->rules.squares && heap_game_next_take(&solver->rules, size, &take);) {
    HeapMove halving = take;
    halving.split = take.last_split;
    if (halving.split > 0 && (move->split <= 1 || (size - take.take) % 2 == 0))
      heap_move_to_move(&halving, heap, move);
  }
}

static Outcome solve_normal(Solver *solver, const Position *position, Move *move) {
  guint64 sum;
  if (nimsum(solver, position, &sum) != NIMSUM_KNOWN)
    return OUTCOME_UNKNOWN;
  /* A heap has a move to every smaller value, so one with the sum's top bit will do. */
  for (gsize heap = 0; sum != 0 && move != NULL && move->n_takes == 0; heap++)
    if ((value_of(solver, position->heaps[heap]) ^ sum) < value_of(solver, position->heaps[heap]))
      sift(solver, position, heap, sum, NULL, move_keep_first, move);
  return sum != 0 ? OUTCOME_WIN : OUTCOME_LOSS;
}

static Outcome outcome(Solver *solver, const Position *position) {
  return solver->rules.misere ? misere_solve(misere_of(solver), position, &(Move){0})
                              : solve_normal(solver, position, NULL);
}

static void solve(Solver *solver, const Position *position, Verdict *verdict) {
  Move *move = &verdict->move;
  verdict->outcome = solver->rules.misere ? misere_solve(misere_of(solver), position, move)
                                          : solve_normal(solver, position, move);
  if (verdict->outcome == OUTCOME_LOSS)
    method_delaying_move(solver, position, move);
  else if (move->n_takes == 0)
    guess(solver, position, move);
}

static gboolean each_winning(Solver *solver, const Position *position, MoveVisitor visit,
                             gpointer data) {
  if (solver->rules.misere)
    return misere_each_winning(misere_of(solver), position, visit, data);
  guint64 sum;
  if (nimsum(solver, position, &sum) != NIMSUM_KNOWN)
    return FALSE;
  for (gsize heap = 0; sum != 0 && heap < position->n_heaps; heap++)
    if (!sift(solver, position, heap, sum, &solver->effort, visit, data))
      return solver->effort.status == EFFORT_RUNNING;
  return TRUE;
}

static void tabulate(Solver *solver, const Position *position, GString *out) {
  guint64 sum;
  if (!solver->rules.misere && nimsum(solver, position, &sum) == NIMSUM_KNOWN)
    explain_table(solver, position, "value", value_of, out);
}

static void explain(Solver *solver, const Position *position, const Verdict *verdict,
                    GString *out) {
  const Sequence *known = &tables_of(solver)->values.known;
  guint64 sum;
  if (solver->rules.misere) {
    misere_explain(misere_of(solver), position, verdict->outcome, out);
  } else if (verdict->outcome == OUTCOME_UNKNOWN ||
             nimsum(solver, position, &sum) != NIMSUM_KNOWN) {
    g_string_append_printf(
        out, "Values are known for heaps up to %" G_GUINT64_FORMAT ", and no period is proven.\n",
        MAX(known->count, 1) - 1);
  } else {
    text_append(out,
                "A heap counts as its value: the least number that no move on it can reach.\n");
    if (known->period > 0)
      g_string_append_printf(out,
                             "From heap %" G_GUINT64_FORMAT " on, the values repeat with a "
                             "proven period of %" G_GUINT64_FORMAT ".\n",
                             known->preperiod, known->period);
    explain_nimsum(sum, out);
  }
}

const Method method_heap_game = {
    .family = &family_heap_game,
    .solve = solve,
    .outcome = outcome,
    .each_winning = each_winning,
    .tabulate = tabulate,
    .explain = explain,
    .nimsum = nimsum,
    .period = period,
    .quotient = quotient,
    .free_tables = free_tables,
};
