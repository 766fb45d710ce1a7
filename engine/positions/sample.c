#include "positions/sample.h"

/* Under some rules one of the outcomes never occurs. After this many attempts at an opening, we
 * accept either outcome. */
#define MAX_ATTEMPTS_AT_OUTCOME 100

static gboolean has_shape(const Position *position, Shape shape) {
  for (gsize i = 0; i < position->n_heaps; i++)
    if (i == shape.n_heaps || position->heaps[i] < shape.min ||
        position->heaps[i] > shape_max(shape, i))
      return FALSE;
  return position->n_heaps == shape.n_heaps;
}

gboolean shape_prepare_start(Shape shape, const Rules *rules, Position *position) {
  rules_arrange(rules, position);
  if (shape.games != NULL)
    memcpy(position->games, shape.games, shape.n_heaps);
  return rules_prepare_start(rules, position, NULL);
}

static SampleStatus compare_outcome(Outcome outcome, Outcome wanted) {
  if (outcome == OUTCOME_UNKNOWN)
    return SAMPLE_UNSOLVED;
  return outcome == wanted ? SAMPLE_FOUND : SAMPLE_MISSED;
}

static SampleStatus sample_attempt(Solver *solver, Shape shape, Outcome wanted, Random *random,
                                   Position *position) {
  position_reset(position);
  for (gsize i = 0; i < shape.n_heaps; i++)
    position_add_heap(position, random_between(random, shape.min, shape_max(shape, i)));

  const Rules *rules = solver_rules(solver);
  if (!shape_prepare_start(shape, rules, position) || rules_is_over(rules, position))
    return SAMPLE_MISSED;
  if (wanted == OUTCOME_UNKNOWN)
    return SAMPLE_FOUND;
  Outcome outcome = solver_outcome(solver, position);
  if (wanted != OUTCOME_LOSS || outcome != OUTCOME_WIN)
    return compare_outcome(outcome, wanted);

  /* Lost positions are too rare to hit by chance, but a winning move leads to one. We play the
   * first winning move in order, because that does not depend on what the solver has cached. */
  Verdict verdict = {0};
  if (!solver_each_winning_move(solver, position, move_keep_first, &verdict.move))
    solver_solve(solver, position, &verdict);
  rules_play(rules, position, &verdict.move);
  position->side = SIDE_P1;
  if (!has_shape(position, shape) || rules_is_over(rules, position))
    return SAMPLE_MISSED;
  return compare_outcome(solver_outcome(solver, position), OUTCOME_LOSS);
}

gboolean sample_position(Solver *solver, Shape shape, Outcome wanted, Random *random,
                         Position *position) {
  return sample_attempt(solver, shape, wanted, random, position) == SAMPLE_FOUND;
}

/* Draws other heaps for a lost position until they win under its limit. A limit that is only that
 * of a game's start follows the heaps instead. */
static SampleStatus redraw_as_win(Solver *solver, Shape shape, Random *random, Position *position) {
  const Rules *rules = solver_rules(solver);
  guint64 limit = position->limit;
  gboolean is_start = limit >= position->heaps[0] - 1;
  if (!is_start)
    shape.min = MAX(shape.min, limit + 2);
  for (guint attempt = 0; attempt < MAX_ATTEMPTS_AT_OUTCOME; attempt++) {
    position->heaps[0] = random_between(random, shape.min, shape_max(shape, 0));
    position->has_limit = !is_start;
    position->limit = limit;
    if (shape_prepare_start(shape, rules, position) && !rules_is_over(rules, position) &&
        solver_outcome(solver, position) == OUTCOME_WIN)
      return SAMPLE_FOUND;
  }
  return SAMPLE_MISSED;
}

SampleStatus sample_for_data_set(Solver *solver, Shape shape, Outcome wanted, Random *random,
                                 Position *position) {
  if (wanted != OUTCOME_WIN || !rules_have_limit(solver_rules(solver)))
    return sample_attempt(solver, shape, wanted, random, position);
  /* A drawn win would be the start of a game, where the limit is high. Nearly every loss has a low
   * one. */
  SampleStatus status = sample_attempt(solver, shape, OUTCOME_LOSS, random, position);
  return status == SAMPLE_FOUND ? redraw_as_win(solver, shape, random, position) : status;
}

/* Draws the shape of an opening. */
static Shape draw_shape(const Solver *solver, Random *random) {
  const Rules *rules = solver_rules(solver);
  /* Games with splits last longer and are harder to solve, so they get fewer heaps. */
  gboolean splits = rules->style == MOVES_TAKE_AND_SPLIT || rules->style == MOVES_SPLIT_ONLY;
  Shape shape = {.n_heaps = splits ? random_between(random, 2, 3) : random_between(random, 3, 6)};
  /* Heaps start from 1, or from a little below the smallest heap that has a move. */
  shape.min = MAX(rules->min_movable_heap, 6) - 5;
  shape.max = shape.min + random_between(random, 6, 19);
  if (rules_required_heaps(rules) > 0) {
    shape.n_heaps = rules_required_heaps(rules);
    shape.max = 60 / shape.n_heaps;
  }
  /* The moves of a game are graded too, and a search grows with the product of the heaps. */
  if (solver_only_searches(solver))
    shape.max = MIN(shape.max, shape.min + MAX(24 / shape.n_heaps, 2) - 1);
  return shape;
}

void sample_opening(Solver *solver, Random *random, Position *position) {
  effort_begin(solver_effort(solver), EFFORT_UNLIMITED, EFFORT_UNLIMITED);
  Outcome wanted = random_next(random) % 2 == 0 ? OUTCOME_WIN : OUTCOME_LOSS;
  for (guint attempts = 0;; attempts++) {
    if (attempts == MAX_ATTEMPTS_AT_OUTCOME || solver_only_searches(solver))
      wanted = OUTCOME_UNKNOWN;
    Shape shape = draw_shape(solver, random);
    if (sample_position(solver, shape, wanted, random, position))
      return;
  }
}
