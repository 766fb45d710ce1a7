#include "solve/method.h"

void method_solve_by_listing(Solver *solver, const Position *position, Verdict *verdict) {
  gboolean known = solver->method->each_winning(solver, position, move_keep, &verdict->move);
  verdict->outcome = verdict->move.n_takes > 0 ? OUTCOME_WIN
                     : known                   ? OUTCOME_LOSS
                                               : OUTCOME_UNKNOWN;
  if (verdict->outcome != OUTCOME_WIN)
    method_stall(solver, position, &verdict->move);
}

void method_stall(Solver *solver, const Position *position, Move *move) {
  if (rules_each_move_on(&solver->rules, position, position_largest(position), move_keep, move))
    rules_each_move(&solver->rules, position, move_keep, move);
}
