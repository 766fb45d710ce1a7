#include "solve/sum/alone.h"

#include "solve/option-filter.h"

static gboolean has_method(const Part *part) {
  return part->summand->played->method->each_winning_move != NULL;
}

/* Call this when the method has given no answer. If the effort lasts, it has met its own limit. */
static gboolean needs_search(const Solver *solver, const Part *part) {
  return !has_method(part) || (part->summand->played->method->falls_back_on_search &&
                               solver->effort.status == EFFORT_RUNNING);
}

void alone_solve(Solver *solver, const Part *part, Verdict *verdict) {
  if (has_method(part))
    theory_solve(part->summand->played, &part->share.position, verdict);
  share_place_move(&part->share, &verdict->move);
  if (verdict->outcome == OUTCOME_UNKNOWN && needs_search(solver, part))
    verdict->outcome = guide_search_outcome(solver, part, 1, &verdict->move);
}

Outcome alone_outcome(Solver *solver, const Part *part) {
  Outcome outcome = has_method(part) ? theory_outcome(part->summand->played, &part->share.position)
                                     : OUTCOME_UNKNOWN;
  /* Even with no effort left, the search may have the answer in its cache. */
  if (outcome == OUTCOME_UNKNOWN &&
      (!has_method(part) || part->summand->played->method->falls_back_on_search))
    return guide_search_outcome(solver, part, 1, NULL);
  return outcome;
}

static gboolean search_for_value(Solver *solver, const Part *part, UInt128 *value) {
  Guide guide;
  Search *search = guide_init(&guide, solver, part, 1, FALSE);
  guint found = 0;
  gboolean is_known = search_value(search, &guide.problem, &found);
  *value = (UInt128){.low = found};
  return is_known;
}

gboolean alone_value(Solver *solver, const Part *part, UInt128 *value) {
  Theory *theory = &part->summand->normal;
  const Position *position = &part->share.position;
  *value = (UInt128){0};
  return (theory_has_formula(theory, position) &&
          theory_outcome(theory, position) == OUTCOME_LOSS) ||
         (theory->method->value != NULL && theory->method->value(theory, position, value)) ||
         search_for_value(solver, part, value);
}

/* The listing of moves in one part, by its method or else by searching each option. */
typedef struct {
  Solver *solver;
  const Part *part;
  guint64 value; /* The one that is wanted, if the listing is not of winning moves. */
  ShareRelay relay;
  gboolean has_visited;
} Listing;

static gboolean visit_listed(const Move *move, gpointer data) {
  Listing *listing = data;
  listing->has_visited = TRUE;
  return share_relay(move, &listing->relay);
}

static OptionTest test_is_lost(const Position *option, gpointer data) {
  const Listing *listing = data;
  const Part part = {listing->part->summand, share_of_whole(option)};
  Outcome outcome = effort_spend(&listing->solver->effort, option->n_heaps)
                        ? guide_search_outcome(listing->solver, &part, 1, NULL)
                        : OUTCOME_UNKNOWN;
  return outcome == OUTCOME_UNKNOWN ? OPTION_UNDECIDED
         : outcome == OUTCOME_LOSS  ? OPTION_PASSES
                                    : OPTION_FAILS;
}

static OptionTest test_has_value(const Position *option, gpointer data) {
  const Listing *listing = data;
  const Part part = {listing->part->summand, share_of_whole(option)};
  UInt128 value;
  if (!effort_spend(&listing->solver->effort, option->n_heaps) ||
      !search_for_value(listing->solver, &part, &value))
    return OPTION_UNDECIDED;
  return value.low == listing->value ? OPTION_PASSES : OPTION_FAILS;
}

static gboolean list_by_search(Listing *listing, OptionTest (*test)(const Position *, gpointer)) {
  const Part *part = listing->part;
  return option_filter_run((OptionFilter){&part->summand->normal.rules, &part->share.position, test,
                                          listing, visit_listed, .data = listing});
}

gboolean alone_each_winning_move(Solver *solver, const Part *part, MoveVisitor visit,
                                 gpointer data) {
  Theory *theory = part->summand->played;
  Listing listing = {solver, part, .relay = {&part->share, visit, data}};
  if (has_method(part) &&
      theory->method->each_winning_move(theory, &part->share.position, visit_listed, &listing))
    return TRUE;
  if (listing.has_visited || !needs_search(solver, part))
    return FALSE;
  Outcome outcome = guide_search_outcome(solver, part, 1, NULL);
  return outcome == OUTCOME_LOSS ||
         (outcome == OUTCOME_WIN && list_by_search(&listing, test_is_lost));
}

gboolean alone_each_move_to_value(Solver *solver, const Part *part, guint64 value,
                                  MoveVisitor visit, gpointer data) {
  g_assert(!solver->rules.misere);
  if (value == 0)
    return alone_each_winning_move(solver, part, visit, data);
  Theory *theory = &part->summand->normal;
  Listing listing = {solver, part, value, .relay = {&part->share, visit, data}};
  if (theory->method->each_move_to_value != NULL &&
      theory->method->each_move_to_value(theory, &part->share.position, value, visit_listed,
                                         &listing))
    return TRUE;
  return !listing.has_visited && list_by_search(&listing, test_has_value);
}
