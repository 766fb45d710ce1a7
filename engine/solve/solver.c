#include "game/notation.h"
#include "solve/method.h"

static const Method *const methods[] = {
    &method_nim,
};

Solver *solver_new(const Rules *rules) {
  Solver *solver = g_new0(Solver, 1);
  solver->rules = *rules;
  for (gsize i = 0; i < G_N_ELEMENTS(methods); i++)
    if (methods[i]->family == rules->family)
      solver->method = methods[i];
  g_assert(solver->method != NULL);
  return solver;
}

void solver_free(Solver *solver) {
  g_free(solver);
}

const Rules *solver_rules(const Solver *solver) {
  return &solver->rules;
}

void solver_solve(Solver *solver, const Position *position, Verdict *verdict) {
  gboolean over = rules_is_over(&solver->rules, position);
  verdict->outcome = OUTCOME_UNKNOWN;
  verdict->has_plies = over;
  verdict->plies = (Tally){0};
  verdict->move.n_takes = 0;
  if (over)
    verdict->outcome =
        rules_winner(&solver->rules, position) == position->side ? OUTCOME_WIN : OUTCOME_LOSS;
  else
    solver->method->solve(solver, position, verdict);
}

gboolean solver_each_winning(Solver *solver, const Position *position, MoveVisitor visit,
                             gpointer data) {
  return rules_is_over(&solver->rules, position) ||
         solver->method->each_winning(solver, position, visit, data);
}

gboolean solver_write_winning(Solver *solver, const Position *position, GString *out) {
  gsize start = out->len;
  MoveList list = {.out = out};
  gboolean known = solver_each_winning(solver, position, move_list_add, &list);
  if (known)
    move_list_finish(&list, "none");
  else
    g_string_truncate(out, start);
  return known;
}

NimSum solver_nimsum(Solver *solver, const Position *position, guint64 *sum) {
  return solver->method->nimsum(solver, position, sum);
}

const char *outcome_name(Outcome outcome) {
  return outcome == OUTCOME_WIN ? "win" : outcome == OUTCOME_LOSS ? "loss" : "unknown";
}
