/* The method for a game that has no theory, or none for misère play. It puts every question to the
 * general search. */
#include "solve/method.h"

static GeneralSearch *search_of(Solver *solver) {
  const Method *theory = solver->theory;
  if (solver->search == NULL)
    solver->search =
        general_search_new(solver, theory->normal_play_only ? theory->each_winning_move : NULL);
  return solver->search;
}

static Outcome outcome(Solver *solver, const Position *position) {
  return general_search_decide(search_of(solver), position, NULL);
}

static void solve(Solver *solver, const Position *position, Verdict *verdict) {
  verdict->outcome = general_search_decide(search_of(solver), position, &verdict->move);
  if (verdict->outcome == OUTCOME_UNKNOWN)
    general_search_guess(search_of(solver), position, &verdict->move);
  if (verdict->move.n_takes == 0)
    method_delaying_move(solver, position, &verdict->move);
}

typedef struct {
  Solver *solver;
  const Position *position;
  Position child;
  MoveVisitor visit;
  gpointer data;
} Listing;

static gboolean visit_if_winning(const Move *move, gpointer data) {
  Listing *listing = data;
  Solver *solver = listing->solver;
  position_copy(&listing->child, listing->position);
  rules_play(&solver->rules, &listing->child, move);
  Outcome for_opponent = effort_spend(solver->effort, listing->child.n_heaps)
                             ? outcome(solver, &listing->child)
                             : OUTCOME_UNKNOWN;
  return for_opponent == OUTCOME_WIN ||
         (for_opponent == OUTCOME_LOSS && listing->visit(move, listing->data));
}

static gboolean each_winning_move(Solver *solver, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  Outcome known = outcome(solver, position);
  if (known != OUTCOME_WIN)
    return known == OUTCOME_LOSS;
  Listing listing = {.solver = solver, .position = position, .visit = visit, .data = data};
  gboolean is_complete = rules_each_move(&solver->rules, position, visit_if_winning, &listing);
  position_clear(&listing.child);
  return is_complete;
}

static void explain(G_GNUC_UNUSED Solver *solver, const Position *position, const Verdict *verdict,
                    GString *out) {
  if (verdict->outcome == OUTCOME_WIN)
    text_append(out, "A search of the game proves that the best move leaves a lost position: "
                     "every reply to it can be answered, to the end.\n");
  else if (verdict->outcome == OUTCOME_LOSS)
    text_append(out, "A search of the game proves that every move leaves the opponent a win.\n");
  else if (position->n_heaps > SEARCH_MAX_HEAPS)
    g_string_append_printf(out, "This takes a search, which handles at most %d heaps.\n",
                           SEARCH_MAX_HEAPS);
  else
    text_append(out, "This takes a search, which did not finish. The move is a guess.\n");
}

const Method method_search = {
    .solve = solve,
    .outcome = outcome,
    .each_winning_move = each_winning_move,
    .explain = explain,
};
