#include "analysis/pv.h"

#include "analysis/choice.h"

/* What playing, solving and writing one move costs, besides the nodes that the method spends. */
#define NODES_PER_MOVE 4
#define HEAPS_PER_NODE 8

/* Plays the move of `verdict`, and replaces that by the verdict on the new position. Returns
 * whether the new outcome is proven, and is the opposite of the old one. */
static gboolean play_and_solve(Solver *solver, Position *position, Verdict *verdict) {
  Effort *effort = solver_effort(solver);
  /* A method that has its tables may take long without spending nodes, so the clock is read at
   * every move. */
  if (!effort_spend(effort, NODES_PER_MOVE + position->n_heaps / HEAPS_PER_NODE) ||
      !effort_check(effort))
    return FALSE;
  Outcome expected = -verdict->outcome;
  gboolean had_plies = verdict->has_plies;
  rules_play(solver_rules(solver), position, &verdict->move);
  choice_make(solver, position, had_plies ? LENGTHS_OF_ALL : LENGTHS_OF_ENDINGS, verdict);
  /* A solve that was cut short may know the outcome, and yet have had to guess the move. */
  return verdict->outcome == expected && (verdict->has_plies || !had_plies) &&
         effort->status == EFFORT_RUNNING;
}

void pv_write_continuation(Solver *solver, const Position *position, const Verdict *line,
                           guint max_moves, GString *out) {
  if (line->outcome == OUTCOME_UNKNOWN || line->move.n_takes == 0 ||
      solver_effort(solver)->status != EFFORT_RUNNING)
    return;
  g_auto(Position) current = {0};
  position_copy(&current, position);
  Verdict verdict = *line;
  for (guint count = 0; count < max_moves; count++) {
    if (!play_and_solve(solver, &current, &verdict) || verdict.move.n_takes == 0)
      return;
    g_string_append_c(out, ' ');
    move_write(&verdict.move, out);
  }
}
