#include "solve/grade.h"

/* Each ply costs a pass over the heaps, so a long game on very many has only its end graded. */
#define MOST_HEAP_VISITS (1U << 27)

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
  effort_begin(solver_effort(grader->solver), GRADE_NODES, EFFORT_UNLIMITED);
  return grader->solver;
}

/* Grades the plies from `from` on that are still unknown. TRUE if none is left. */
static gboolean grade_plies(Grader *grader, const History *history, guint from, guint64 nodes) {
  gboolean complete = TRUE;
  Effort *effort = solver_effort(grader->solver);
  effort_begin(effort, nodes, EFFORT_UNLIMITED);
  position_copy(&grader->position, &history->start);
  for (guint ply = 0; ply <= history_length(history); ply++) {
    if (ply > 0)
      history_replay(history, ply - 1, &grader->position);
    Ply *known = &g_array_index(grader->plies, Ply, ply);
    if (ply >= from && known->outcome == OUTCOME_UNKNOWN)
      *known = (Ply){solver_outcome(grader->solver, &grader->position),
                     position_count_objects(&grader->position)};
    complete &= ply < from || known->outcome != OUTCOME_UNKNOWN;
  }
  return complete;
}

gboolean grader_run(Grader *grader, const History *history, guint64 nodes) {
  grader_solver(grader, &history->rules);
  if (grader->plies == NULL)
    grader->plies = g_array_new(FALSE, FALSE, sizeof(Ply));
  guint length = history_length(history);
  g_array_set_size(grader->plies, length + 1);
  memset(grader->plies->data, 0, (length + 1) * sizeof(Ply));
  guint reach = (guint)MIN(length, MOST_HEAP_VISITS / history->position.n_heaps);
  if (grade_plies(grader, history, length - reach, nodes / 4))
    return TRUE;
  /* The end of a game is the easiest part, so what effort is left works back from there. */
  guint64 left = nodes - nodes / 4;
  for (guint back = 1; grade_plies(grader, history, length - MIN(back, reach), left);
       back += back / 4 + 1) {
    if (back >= reach)
      return TRUE;
    left -= MIN(left, effort_nodes(solver_effort(grader->solver)));
  }
  return FALSE;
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
  return reply == OUTCOME_LOSS ? GRADE_KEPT_WIN : GRADE_MISTAKE;
}
