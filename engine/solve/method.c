#include "solve/method.h"

void method_solve_by_listing(Solver *solver, const Position *position, Verdict *verdict) {
  gboolean known = solver->method->each_winning(solver, position, move_keep_first, &verdict->move);
  verdict->outcome = verdict->move.n_takes > 0 ? OUTCOME_WIN
                     : known                   ? OUTCOME_LOSS
                                               : OUTCOME_UNKNOWN;
  if (verdict->outcome != OUTCOME_WIN)
    method_delaying_move(solver, position, &verdict->move);
}

void method_delaying_move(Solver *solver, const Position *position, Move *move) {
  if (rules_each_move_on(&solver->rules, position, position_largest_heap(position), move_keep_first,
                         move))
    rules_each_move(&solver->rules, position, move_keep_first, move);
}
