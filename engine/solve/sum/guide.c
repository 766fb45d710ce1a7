#include "solve/sum/parts.h"

static void look_up(guint game, const Position *component, ComponentFacts *facts, gpointer data) {
  const Guide *guide = data;
  Summand *summand = &guide->solver->summands[game];
  Theory *theory = &summand->normal;
  guint64 size = theory->rules.has_independent_heaps ? component->heaps[0] : G_MAXUINT64;
  UInt128 value;
  if (size <= theory_reach(theory) && theory->method->value(theory, component, &value)) {
    facts->has_value = value.high == 0;
    facts->value = value.low;
  }
  if (summand == guide->quotient && sequence_covers(&summand->quotient->elements, size)) {
    facts->has_element = TRUE;
    facts->element = sequence_get(&summand->quotient->elements, size);
  }
}

static gboolean each_winning_move(guint game, const Position *component, MoveVisitor visit,
                                  gpointer data, gpointer guide) {
  Theory *theory = ((const Guide *)guide)->solver->summands[game].played;
  return theory->method->each_winning_move(theory, component, visit, data);
}

const Part *guide_choose_quotient(const Part *parts, guint n_parts) {
  const Part *best = NULL;
  for (const Part *part = parts; part < parts + n_parts; part++)
    if (part->summand->normal.rules.family == &family_heap_game &&
        (best == NULL || part_largest_size(part) > part_largest_size(best)))
      best = part;
  return best;
}

Search *guide_init(Guide *guide, Solver *solver, const Part *parts, guint n_parts,
                   gboolean misere) {
  const Part *chosen = misere ? guide_choose_quotient(parts, n_parts) : NULL;
  const Quotient *quotient = chosen != NULL ? chosen->summand->quotient : NULL;
  SearchProblem *problem = &guide->problem;
  problem->n_parts = n_parts;
  problem->misere = misere;
  problem->look_up = look_up;
  problem->monoid = quotient != NULL ? quotient->monoid : NULL;
  problem->each_winning_move = each_winning_move;
  problem->guide = guide;
  guide->solver = solver;
  guide->quotient = problem->monoid != NULL ? chosen->summand : NULL;
  for (guint i = 0; i < n_parts; i++) {
    Summand *summand = parts[i].summand;
    const Position *position = &parts[i].share.position;
    problem->parts[i] =
        (SearchPart){(guint)(summand - solver->summands), &summand->normal.rules, position,
                     !part_is_heaps(&parts[i]) && theory_has_formula(summand->played, position)};
  }
  if (solver->search == NULL)
    solver->search = search_new(&solver->effort);
  return solver->search;
}

Outcome guide_search_outcome(Solver *solver, const Part *parts, guint n_parts, Move *move) {
  Guide guide;
  Search *search = guide_init(&guide, solver, parts, n_parts, solver->rules.misere);
  guint part = 0;
  Outcome outcome = search_outcome(search, &guide.problem, &part, move);
  if (outcome == OUTCOME_WIN && move != NULL)
    share_place_move(&parts[part].share, move);
  return outcome;
}
