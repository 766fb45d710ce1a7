#include "positions/sample.h"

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
  if (!rules_prepare_start(rules, position, NULL) || rules_is_over(rules, position))
    return FALSE;
  Outcome outcome = wanted != OUTCOME_UNKNOWN ? solver_outcome(solver, position) : wanted;
  if (wanted != OUTCOME_LOSS || outcome != OUTCOME_WIN)
    return outcome == wanted;

  /* Lost positions are too rare to hit by chance, but a winning move leads to one. The first in
   * order does not depend on what the solver has worked out before. */
  Verdict verdict = {0};
  solver_each_winning(solver, position, move_keep_first, &verdict.move);
  if (verdict.move.n_takes == 0)
    solver_solve(solver, position, &verdict);
  rules_play(rules, position, &verdict.move);
  position->side = SIDE_P1;
  return has_shape(position, shape) && !rules_is_over(rules, position) &&
         solver_outcome(solver, position) == OUTCOME_LOSS;
}

static Shape draw_shape(const Rules *rules, Random *random) {
  /* Splits make for longer games, and harder ones to solve. */
  gboolean splits = rules->style == MOVES_SPLIT || rules->style == MOVES_CUT;
  Shape shape = {.n_heaps = splits ? random_between(random, 2, 3) : random_between(random, 3, 6)};
  shape.min = MAX(rules->min_movable_heap, 6) - 5;
  shape.max = shape.min + random_between(random, 6, 19);
  if (rules_required_heaps(rules) > 0) {
    shape.n_heaps = rules_required_heaps(rules);
    shape.max = 60 / shape.n_heaps;
  }
  return shape;
}

void sample_opening(Solver *solver, Random *random, Position *position) {
  effort_begin(solver_effort(solver), EFFORT_UNLIMITED, EFFORT_UNLIMITED);
  Outcome wanted = random_next(random) % 2 == 0 ? OUTCOME_WIN : OUTCOME_LOSS;
  /* Under some rules one of the outcomes is not to be had. */
  for (guint tries = 0; !sample_position(solver, draw_shape(solver_rules(solver), random),
                                         tries < 100 ? wanted : OUTCOME_UNKNOWN, random, position);)
    tries++;
}
