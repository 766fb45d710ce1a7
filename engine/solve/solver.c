#include "solve/solver.h"

#include "game/notation.h"
#include "solve/method.h"

static const Method *const methods[] = {
    &method_nim,       &method_heap_game, &method_heap_formula, &method_moore, &method_wythoff,
    &method_staircase, &method_greedy,    &method_fibonacci,    &method_chomp, &method_sum,
};

Solver *solver_new(const Rules *rules) {
  Solver *solver = g_new0(Solver, 1);
  rules_copy(&solver->rules, rules);
  solver->effort = &solver->own_effort;
  solver->effort->threads = 1;
  solver->effort->memory_limit = (gsize)EFFORT_DEFAULT_MIB << 20;
  effort_begin(solver->effort, EFFORT_UNLIMITED, EFFORT_UNLIMITED);
  solver->theory = &method_search;
  for (gsize i = 0; i < G_N_ELEMENTS(methods); i++)
    if (methods[i]->family == rules->family &&
        (methods[i]->applies_to == NULL || methods[i]->applies_to(rules)))
      solver->theory = methods[i];
  gboolean lacks_theory = rules->misere && solver->theory->normal_play_only;
  solver->method = lacks_theory ? &method_search : solver->theory;
  return solver;
}

gboolean solver_close(Solver *solver) {
  if (solver->tables != NULL)
    solver->theory->free_tables(solver);
  g_clear_pointer(&solver->search, general_search_free);
  gboolean is_saved = !solver->effort->has_unsaved_tables;
  rules_clear(&solver->rules);
  g_free(solver);
  return is_saved;
}

void solver_free(Solver *solver) {
  (void)solver_close(solver);
}

gboolean solver_only_searches(const Solver *solver) {
  return solver->method == &method_search || solver->method == &method_chomp;
}

Effort *solver_effort(Solver *solver) {
  return solver->effort;
}

const Rules *solver_rules(const Solver *solver) {
  return &solver->rules;
}

void solver_solve(Solver *solver, const Position *position, Verdict *verdict) {
  gboolean over = rules_is_over(&solver->rules, position);
  verdict->outcome = OUTCOME_UNKNOWN;
  verdict->has_plies = over;
  verdict->plies = (UInt128){0};
  verdict->move.n_takes = 0;
  if (over)
    verdict->outcome =
        rules_winner(&solver->rules, position) == position->side ? OUTCOME_WIN : OUTCOME_LOSS;
  else
    solver->method->solve(solver, position, verdict);
}

Outcome solver_outcome(Solver *solver, const Position *position) {
  if (solver->method->outcome != NULL && !rules_is_over(&solver->rules, position))
    return solver->method->outcome(solver, position);
  Verdict verdict;
  solver_solve(solver, position, &verdict);
  return verdict.outcome;
}

/* The caller's visitor, and whether it has asked to stop. */
typedef struct {
  MoveVisitor visit;
  gpointer data;
  gboolean has_stopped;
} Caller;

static gboolean visit_for_caller(const Move *move, gpointer data) {
  Caller *caller = data;
  g_assert(!caller->has_stopped);
  caller->has_stopped = !caller->visit(move, caller->data);
  return !caller->has_stopped;
}

gboolean solver_each_winning_move(Solver *solver, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  Caller caller = {visit, data, FALSE};
  return rules_is_over(&solver->rules, position) ||
         solver->method->each_winning_move(solver, position, visit_for_caller, &caller) ||
         caller.has_stopped;
}

void solver_each_cheap_win(Solver *solver, const Position *position, MoveVisitor visit,
                           gpointer data) {
  if (solver->method->each_cheap_win != NULL && !rules_is_over(&solver->rules, position))
    solver->method->each_cheap_win(solver, position, visit, data);
}

gboolean solver_write_winning_moves(Solver *solver, const Position *position, GString *out) {
  gsize start = out->len;
  MoveList list = {.out = out};
  gboolean known = solver_each_winning_move(solver, position, move_list_add, &list);
  if (known)
    move_list_finish(&list, "none");
  else
    g_string_truncate(out, start);
  return known;
}

NimSumStatus solver_nimsum(Solver *solver, const Position *position, guint64 *sum) {
  UInt128 wide;
  NimSumStatus status = solver_wide_nimsum(solver, position, &wide);
  *sum = wide.low;
  return status == NIMSUM_KNOWN && wide.high > 0 ? NIMSUM_UNKNOWN : status;
}

NimSumStatus solver_heap_value(Solver *solver, guint64 size, guint64 *value) {
  return solver_nimsum(solver, &(Position){.heaps = &size, .n_heaps = 1}, value);
}

NimSumStatus solver_wide_nimsum(Solver *solver, const Position *position, UInt128 *sum) {
  *sum = (UInt128){0};
  if (solver->theory->nimsum != NULL)
    return solver->theory->nimsum(solver, position, &sum->low);
  if (solver->theory->wide_nimsum != NULL)
    return solver->theory->wide_nimsum(solver, position, sum);
  return NIMSUM_NONE;
}

NimSumStatus solver_wide_heap_value(Solver *solver, guint64 size, UInt128 *value) {
  return solver_wide_nimsum(solver, &(Position){.heaps = &size, .n_heaps = 1}, value);
}

NimSumStatus solver_value_at(Solver *solver, const Position *position, gsize heap, UInt128 *value) {
  Position alone = {.heaps = &position->heaps[heap], .n_heaps = 1};
  alone.has_games = position->has_games;
  alone.games = position->has_games ? &position->games[heap] : NULL;
  return solver_wide_nimsum(solver, &alone, value);
}

gboolean solver_each_move_to_value(Solver *solver, gsize heap, guint64 size, guint64 value,
                                   MoveVisitor visit, gpointer data) {
  return solver->theory->each_move_to_value != NULL &&
         solver->theory->each_move_to_value(solver, heap, size, value, visit, data);
}

void solver_plan_values(Solver *solver, guint64 to) {
  if (solver->theory->plan_values != NULL)
    solver->theory->plan_values(solver, to);
}

gboolean solver_period(Solver *solver, guint64 to, Period *period, GError **error) {
  if (solver->theory->period == NULL)
    return input_error(error, "in %s a heap has no value of its own", solver->rules.name);
  return solver->theory->period(solver, to, period, error);
}

Period solver_known_period(Solver *solver, gboolean searches) {
  return solver->theory->known_period != NULL ? solver->theory->known_period(solver, searches)
                                              : (Period){0};
}

gboolean solver_quotient(Solver *solver, guint64 to, QuotientDescription *description,
                         GError **error) {
  *description = (QuotientDescription){0};
  if (solver->theory->quotient == NULL)
    return input_error(error, "quotients are for octal, subtraction and Grundy's games, not for %s",
                       solver->rules.name);
  solver->theory->quotient(solver, to, description);
  return TRUE;
}

void quotient_description_clear(QuotientDescription *description) {
  g_clear_pointer(&description->generators, g_ptr_array_unref);
  g_clear_pointer(&description->relations, g_ptr_array_unref);
  g_clear_pointer(&description->lost, g_ptr_array_unref);
  g_clear_pointer(&description->heaps, g_ptr_array_unref);
}

gboolean solver_nimsum_decides(const Solver *solver) {
  return (solver->theory->nimsum != NULL || solver->theory->wide_nimsum != NULL) &&
         (!solver->rules.misere || solver->theory->nimsum_decides_misere);
}

const char *outcome_name(Outcome outcome) {
  if (outcome == OUTCOME_UNKNOWN)
    return "unknown";
  return outcome == OUTCOME_WIN ? "win" : "loss";
}
