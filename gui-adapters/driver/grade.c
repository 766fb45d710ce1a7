#include "driver/grade.h"

typedef struct {
  Outcome outcome;
  double size;
} Ply;

void grader_clear(Grader *grader) {
  g_clear_pointer(&grader->solver, solver_free);
  g_clear_pointer(&grader->plies, g_array_unref);
  position_clear(&grader->position);
}

Solver *grader_solver(Grader *grader, const Rules *rules) {
  if (grader->solver == NULL || !rules_equal(rules, solver_rules(grader->solver))) {
    g_clear_pointer(&grader->solver, solver_free);
    grader->solver = solver_new(rules);
  }
  return grader->solver;
}

void grader_run(Grader *grader, const History *history) {
  Solver *solver = grader_solver(grader, &history->rules);
  if (grader->plies == NULL)
    grader->plies = g_array_new(FALSE, FALSE, sizeof(Ply));
  g_array_set_size(grader->plies, history_length(history) + 1);
  position_copy(&grader->position, &history->start);
  for (guint ply = 0; ply <= history_length(history); ply++) {
    if (ply > 0)
      history_replay(history, ply - 1, &grader->position);
    Verdict verdict;
    solver_solve(solver, &grader->position, &verdict);
    g_array_index(grader->plies, Ply, ply) =
        (Ply){verdict.outcome, position_size(&grader->position)};
  }
}

Outcome grader_outcome(const Grader *grader, guint ply) {
  return g_array_index(grader->plies, Ply, ply).outcome;
}

double grader_size(const Grader *grader, guint ply) {
  return g_array_index(grader->plies, Ply, ply).size;
}

Grade grader_grade(const Grader *grader, guint ply) {
  Outcome reply = grader_outcome(grader, ply + 1);
  if (grader_outcome(grader, ply) != OUTCOME_WIN || reply == OUTCOME_UNKNOWN)
    return GRADE_NONE;
  return reply == OUTCOME_LOSS ? GRADE_KEPT : GRADE_THREW;
}
