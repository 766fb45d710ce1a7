#include "solve/sample.h"

static gboolean has_shape(const Position *position, Shape shape) {
  for (gsize i = 0; i < position->n_heaps; i++)
    if (position->heaps[i] < shape.min)
      return FALSE;
  return position->n_heaps == shape.n_heaps;
}

gboolean sample_position(Solver *solver, Shape shape, Outcome wanted, Random *random,
                         Position *position) {
  position_reset(position);
  for (gsize i = 0; i < shape.n_heaps; i++)
    position_add_heap(position, random_between(random, shape.min, shape.max));

  const Rules *rules = solver_rules(solver);
  if (wanted != OUTCOME_UNKNOWN && !rules_is_over(rules, position)) {
    Verdict verdict;
    solver_solve(solver, position, &verdict);
    /* Lost positions are too rare to hit by chance, but a winning move leads to one. */
    if (wanted == OUTCOME_LOSS && verdict.outcome == OUTCOME_WIN) {
      rules_play(rules, position, &verdict.move);
      position->side = SIDE_P1;
    } else if (verdict.outcome != wanted) {
      return FALSE;
    }
  }
  return has_shape(position, shape) && !rules_is_over(rules, position);
}

void sample_opening(Solver *solver, Random *random, Position *position) {
  Outcome wanted = random_next(random) % 2 == 0 ? OUTCOME_WIN : OUTCOME_LOSS;
  for (guint tries = 0;; tries++) {
    Shape shape = {.n_heaps = random_between(random, 3, 6), .min = 1};
    shape.max = random_between(random, 7, 20);
    /* Under some rules one of the outcomes is not to be had. */
    if (sample_position(solver, shape, tries < 100 ? wanted : OUTCOME_UNKNOWN, random, position))
      return;
  }
}
