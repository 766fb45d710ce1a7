/* The method for the heap games that have no formula. Normal play is solved here, from the
 * Sprague-Grundy values that values/ computes. Misère play is passed on to misere/. */
#include "game/families/heap-game.h"

#include "solve/explain.h"
#include "solve/method.h"
#include "solve/methods/pairs.h"
#include "solve/misere/misere.h"
#include "solve/values/move-filter.h"

/* The values of heaps up to this size cost so little that they are computed without first looking
 * for pairs. */
#define MAX_CHEAP_HEAP 1023

/* What the solver keeps between questions. Each part is set up when it is first needed. */
typedef struct {
  Values values;
  Misere misere; /* Its `values` is NULL until it is set up. */
} Tables;

static Tables *tables_of(Solver *solver) {
  if (solver->tables == NULL) {
    Tables *tables = g_new0(Tables, 1);
    values_init(&tables->values, &solver->rules, solver->effort);
    solver->tables = tables;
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

/* The values must already have been extended to this size. */
static guint64 value_of(Solver *solver, guint64 size) {
  return sequence_get(&tables_of(solver)->values.known, size);
}

static guint64 largest_size(const Position *position) {
  return position->heaps[position_largest_heap(position)];
}

static gboolean has_value(Solver *solver, guint64 size) {
  return sequence_covers(&tables_of(solver)->values.known, size);
}

/* Computes the cheap values, and finds the other heaps that do not cancel in pairs. Returns FALSE
 * if the effort ran out before they were all found. */
static gboolean find_unpaired(Solver *solver, const Position *position, Unpaired *unpaired) {
  Values *values = &tables_of(solver)->values;
  guint64 largest = largest_size(position);
  unpaired->count = 0;
  values_extend_to(values, MIN(largest, MAX_CHEAP_HEAP));
  return has_value(solver, largest) || pairs_find_unpaired(values, position, unpaired);
}

static gboolean compute_unpaired_values(Solver *solver, const Unpaired *unpaired) {
  return unpaired->count == 0 || values_extend_to(&tables_of(solver)->values, unpaired->sizes[0]);
}

static NimSumStatus nimsum(Solver *solver, const Position *position, guint64 *sum) {
  Values *values = &tables_of(solver)->values;
  if (position->n_heaps == 1 && values->next_window > 0) {
    guint value = 0;
    gboolean is_known = values_get(values, position->heaps[0], &value);
    *sum = value;
    return is_known ? NIMSUM_KNOWN : NIMSUM_UNKNOWN;
  }
  Unpaired unpaired;
  gboolean known = solver->rules.misere ? values_extend_to(values, largest_size(position))
                                        : find_unpaired(solver, position, &unpaired) &&
                                              compute_unpaired_values(solver, &unpaired);
  if (!known)
    return NIMSUM_UNKNOWN;
  *sum = pairs_known_sum(values, position);
  return NIMSUM_KNOWN;
}

static void plan_values(Solver *solver, guint64 to) {
  values_plan(&tables_of(solver)->values, to);
}

static gboolean period(Solver *solver, guint64 to, Period *found, GError **error) {
  if (!values_can_prove_period(&solver->rules))
    return input_error(
        error,
        "no period is proven for %s: the test is for octal codes%s and finite subtraction sets",
        RULES_SHORT_NAME(&solver->rules),
        heap_game_of(&solver->rules)->kind == TAKES_REPEATING ? " that end," : "");
  /* The answer must rest on the heaps up to `to` alone. The solver's values may reach further, so
   * they are not used. */
  g_auto(Values) values;
  values_init(&values, &solver->rules, solver->effort);
  *found = values.saved != NULL ? saved_values_load_period(values.saved, to) : (Period){0};
  if (found->length == 0) {
    values_find_period(&values, to);
    *found = values_describe_period(&values);
  }
  return TRUE;
}

static Period known_period(Solver *solver, gboolean searches) {
  Values *values = &tables_of(solver)->values;
  if (searches)
    values_search_known(values);
  return values_describe_period(values);
}

static void quotient(Solver *solver, guint64 to, QuotientDescription *description) {
  misere_describe_quotient(misere_of(solver), to, description);
}

/* Whether the two parts that a move leaves, with these values, have the value wanted. */
static gboolean parts_have_value(guint first, guint second, gconstpointer wanted) {
  return (first ^ second) == *(const guint64 *)wanted;
}

/* Visits the moves on one heap that change the position's nim-sum from `sum` to 0. Returns FALSE if
 * the visitor or the effort stopped it. With a NULL effort, only the clock or a stop can end it. */
static gboolean each_winning_on_heap(Solver *solver, const Position *position, gsize heap,
                                     guint64 sum, Effort *effort, MoveVisitor visit,
                                     gpointer data) {
  guint64 size = position->heaps[heap];
  guint64 wanted = sum ^ value_of(solver, size);
  MoveFilter filter = {&solver->rules,   &tables_of(solver)->values.known,
                       parts_have_value, &wanted,
                       solver->effort,   .ignores_node_limit = effort == NULL};
  return move_filter_visit(&filter, heap, size, visit, data);
}

static gboolean each_move_to_value(Solver *solver, gsize heap, guint64 size, guint64 value,
                                   MoveVisitor visit, gpointer data) {
  Values *values = &tables_of(solver)->values;
  MoveFilter filter = {&solver->rules, &values->known, parts_have_value,
                       &value,         solver->effort, .ignores_node_limit = TRUE};
  return size < solver->rules.min_movable_heap ||
         (values_extend_to(values, size) && move_filter_visit(&filter, heap, size, visit, data));
}

/* Picks a move when the outcome is unknown. If it can, it splits a large heap as evenly as
 * possible. In normal play equal halves cancel out whatever their value, and halving is the
 * quickest way to bring a huge heap down to sizes that can be solved. It prefers an
 * unpaired heap, since a move on a paired one would only add to the values that are needed. */
static void guess_move(Solver *solver, const Position *position, const Unpaired *unpaired,
                       Move *move) {
  if (unpaired->count > 0)
    rules_each_move_on(&solver->rules, position, pairs_largest_unpaired_heap(position, unpaired),
                       move_keep_first, move);
  if (move->n_takes == 0)
    method_delaying_move(solver, position, move);
  if (solver->rules.style == MOVES_TAKE)
    return;
  gsize heap = move->takes[0].heap;
  guint64 size = position->heaps[heap];
  for (HeapMove take = {0};
       heap_game_next_take(&solver->rules, size, &take) && take.take <= PAIRS_MAX_TAKE;) {
    HeapMove halving = take;
    halving.split = take.last_split;
    gboolean has_halving_already = move->split > 1;
    gboolean leaves_even_number = (size - take.take) % 2 == 0;
    if (halving.split > 0 && (!has_halving_already || leaves_even_number))
      heap_move_to_move(&halving, heap, move);
  }
}

/* Returns the outcome in normal play. `move` is NULL, or an empty move that a win fills in. It also
 * fills in `unpaired`, for a guess. */
static Outcome solve_normal(Solver *solver, const Position *position, Unpaired *unpaired,
                            Move *move) {
  Values *values = &tables_of(solver)->values;
  if (!find_unpaired(solver, position, unpaired))
    return OUTCOME_UNKNOWN;
  Move unused;
  Move *pairing = move != NULL ? move : &unused;
  if (pairs_find_winning_move(values, position, unpaired, pairing))
    return OUTCOME_WIN;
  /* Values that fall short of the largest heap may still reach the others, so look again. */
  if (!compute_unpaired_values(solver, unpaired))
    return pairs_find_winning_move(values, position, unpaired, pairing) ? OUTCOME_WIN
                                                                        : OUTCOME_UNKNOWN;
  guint64 sum = pairs_known_sum(values, position);
  if (sum == 0)
    return OUTCOME_LOSS;
  /* A heap has a move to every smaller value. The value that makes the nim-sum 0 is smaller for
   * each heap whose value has the nim-sum's highest bit, and at least one heap's has. */
  for (gsize heap = 0; move != NULL && move->n_takes == 0; heap++) {
    if (!has_value(solver, position->heaps[heap]))
      continue;
    guint64 value = value_of(solver, position->heaps[heap]);
    if ((value ^ sum) >= value)
      continue;
    each_winning_on_heap(solver, position, heap, sum, NULL, move_keep_first, move);
    if (move->n_takes == 0)
      return OUTCOME_UNKNOWN; /* Time ran out, and a win is not reported without its move. */
  }
  return OUTCOME_WIN;
}

static Outcome outcome(Solver *solver, const Position *position) {
  return solver->rules.misere ? misere_solve(misere_of(solver), position, &(Move){0})
                              : solve_normal(solver, position, &(Unpaired){0}, NULL);
}

static void solve(Solver *solver, const Position *position, Verdict *verdict) {
  Move *move = &verdict->move;
  Unpaired unpaired = {0}; /* stays empty in misère play, where pairs do not cancel */
  verdict->outcome = solver->rules.misere ? misere_solve(misere_of(solver), position, move)
                                          : solve_normal(solver, position, &unpaired, move);
  if (verdict->outcome == OUTCOME_LOSS)
    method_delaying_move(solver, position, move);
  else if (move->n_takes == 0)
    guess_move(solver, position, &unpaired, move);
}

/* Whether no amount of time would give this heap's value: no period can be proven, and the table
 * would not fit in memory. */
static gboolean is_out_of_reach(Solver *solver, guint64 size) {
  return !values_can_prove_period(&solver->rules) && !has_value(solver, size) &&
         size > solver->effort->memory_limit / sizeof(guint16);
}

/* Does each_winning_on_heap for every heap whose value is known, and returns as it does. */
static gboolean each_winning_on_known_heaps(Solver *solver, const Position *position, guint64 sum,
                                            MoveVisitor visit, gpointer data) {
  for (gsize heap = 0; heap < position->n_heaps; heap++)
    if (has_value(solver, position->heaps[heap]) &&
        !each_winning_on_heap(solver, position, heap, sum, solver->effort, visit, data))
      return FALSE;
  return TRUE;
}

static gboolean each_winning_move(Solver *solver, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  if (solver->rules.misere)
    return misere_each_winning_move(misere_of(solver), position, visit, data);
  guint64 sum;
  if (nimsum(solver, position, &sum) != NIMSUM_KNOWN)
    return FALSE;
  if (sum == 0)
    return TRUE;
  /* A move on a paired heap may win too, so listing them all takes every heap's value. */
  guint64 largest = largest_size(position);
  return !is_out_of_reach(solver, largest) &&
         values_extend_to(&tables_of(solver)->values, largest) &&
         each_winning_on_known_heaps(solver, position, sum, visit, data);
}

/* The wins beside a pair of heaps whose value is not known yet. */
static void each_cheap_win(Solver *solver, const Position *position, MoveVisitor visit,
                           gpointer data) {
  guint64 sum;
  if (!solver->rules.misere && nimsum(solver, position, &sum) == NIMSUM_KNOWN && sum != 0 &&
      !has_value(solver, largest_size(position)))
    each_winning_on_known_heaps(solver, position, sum, visit, data);
}

static void tabulate(Solver *solver, const Position *position, GString *out) {
  if (!solver->rules.misere && has_value(solver, largest_size(position)))
    explain_table(solver, position, "value", out);
}

static void explain_pairs(Outcome outcome, GString *out) {
  text_append(out, "Equal heaps cancel in pairs, whatever their values: a move on one is answered "
                   "by the same move on the other.\n");
  text_append(out, outcome == OUTCOME_WIN
                       ? "The best move leaves only such pairs, and heaps whose nim-sum is 0.\n"
                       : "There are only such pairs, and heaps whose nim-sum is 0.\n");
}

static void explain(Solver *solver, const Position *position, const Verdict *verdict,
                    GString *out) {
  const Sequence *known = &tables_of(solver)->values.known;
  if (solver->rules.misere) {
    misere_explain(misere_of(solver), position, verdict->outcome, out);
  } else if (verdict->outcome == OUTCOME_UNKNOWN) {
    g_string_append_printf(
        out, "Values are known for heaps up to %" G_GUINT64_FORMAT ", and no period is proven.\n",
        MAX(known->count, 1) - 1);
  } else if (!has_value(solver, largest_size(position))) {
    explain_pairs(verdict->outcome, out);
  } else {
    text_append(out,
                "A heap counts as its value, which is not its size. List the values of what each "
                "move on it leaves: the first of 0, 1, 2, ... that is missing is its own.\n");
    if (known->period > 0)
      g_string_append_printf(out,
                             "From heap %" G_GUINT64_FORMAT " on, the values repeat with a "
                             "proven period of %" G_GUINT64_FORMAT ".\n",
                             known->preperiod, known->period);
    explain_nimsum(pairs_known_sum(&tables_of(solver)->values, position), out);
  }
}

const Method method_heap_game = {
    .family = &family_heap_game,
    .solve = solve,
    .outcome = outcome,
    .each_winning_move = each_winning_move,
    .each_cheap_win = each_cheap_win,
    .tabulate = tabulate,
    .explain = explain,
    .nimsum = nimsum,
    .each_move_to_value = each_move_to_value,
    .plan_values = plan_values,
    .period = period,
    .known_period = known_period,
    .quotient = quotient,
    .free_tables = free_tables,
};
