#include "solve/method.h"

void method_solve_by_listing(Solver *solver, const Position *position, Verdict *verdict) {
  gboolean is_complete =
      solver->method->each_winning_move(solver, position, move_keep_first, &verdict->move);
  method_conclude_listing(solver, position, is_complete, verdict);
}

void method_conclude_listing(Solver *solver, const Position *position, gboolean is_complete,
                             Verdict *verdict) {
  if (verdict->move.n_takes > 0) {
    verdict->outcome = OUTCOME_WIN;
  } else {
    verdict->outcome = is_complete ? OUTCOME_LOSS : OUTCOME_UNKNOWN;
    method_delaying_move(solver, position, &verdict->move);
  }
}

void method_delaying_move(Solver *solver, const Position *position, Move *move) {
  /* move_keep_first stops at the first move, so the walk finishes only if there is none. */
  gboolean largest_has_no_move = rules_each_move_on(
      &solver->rules, position, position_largest_heap(position), move_keep_first, move);
  if (largest_has_no_move)
    rules_each_move(&solver->rules, position, move_keep_first, move);
}
