/* Says why a verdict holds, in the terms of whatever proved it. */
#include "solve/sum/misere.h"
#include "solve/sum/tally.h"

static gboolean has_all_values(const Tally *tally) {
  for (guint i = 0; i < tally->parts->n_parts; i++) {
    const Part *part = &tally->parts->parts[i];
    const Account *account = &tally->accounts[i];
    if (account->is_open || account->is_cancelled ||
        (part_is_heaps(part) && part_largest_size(part) > account->reach))
      return FALSE;
  }
  return TRUE;
}

static void write_components(const Tally *tally, const Position *position, GString *out) {
  for (guint i = 0; i < tally->parts->n_parts; i++) {
    const Part *part = &tally->parts->parts[i];
    const Account *account = &tally->accounts[i];
    if (account->is_open && part_is_heaps(part)) {
      gsize heap = share_place(&part->share, pairs_find_heap(part, account->unpaired.sizes[0]));
      g_string_append_printf(out, "The value of heap %s is not known.\n", LABEL(heap));
    } else if (!tally->parts->solver->rules.has_independent_heaps && !account->is_cancelled) {
      g_string_append_printf(out, "The value of @%d, which is %s, is ",
                             position->games[share_place(&part->share, 0)] + 1,
                             RULES_SHORT_NAME(&part->summand->normal.rules));
      if (account->is_open)
        text_append(out, "not known");
      else
        uint128_write(account->value, out);
      text_append(out, ".\n");
    }
  }
}

/* Whether the proof had no need of some value. */
static void write_shortcut(const Tally *tally, const Verdict *verdict, GString *out) {
  const Part *open = tally->n_open == 1 ? &tally->parts->parts[tally_find_open(tally, 0)] : NULL;
  if (open != NULL && !part_is_heaps(open)) {
    text_append(
        out, verdict->outcome == OUTCOME_WIN
                 ? "The best move gives that game the nim-sum of the others, so that they cancel.\n"
                 : "That game is lost by itself, and so is the rest.\n");
    return;
  }
  text_append(out, "Equal heaps cancel in pairs, whatever their values: a move on one is answered "
                   "by the same move on the other.\n");
  text_append(out, verdict->outcome == OUTCOME_WIN
                       ? "The best move leaves only such pairs, and heaps whose nim-sum is 0.\n"
                       : "There are only such pairs, and heaps whose nim-sum is 0.\n");
}

static gboolean ends_game(const Verdict *verdict) {
  return verdict->outcome == OUTCOME_WIN && verdict->has_plies &&
         uint128_is_below(verdict->plies, 2);
}

/* Whether the lost position that the verdict rests on has an unpaired heap beyond the tables. Its
 * value was then computed for the proof, but not kept. */
static gboolean rests_on_forgotten_value(Solver *solver, const Position *position,
                                         const Verdict *verdict) {
  g_auto(Position) lost = {0};
  position_copy(&lost, position);
  if (verdict->outcome == OUTCOME_WIN)
    rules_play(&solver->rules, &lost, &verdict->move);
  g_auto(Parts) parts;
  parts_split(&parts, solver, &lost);
  Tally tally;
  tally_take(&tally, &parts);
  for (guint i = 0; i < parts.n_parts; i++)
    if (part_is_heaps(&parts.parts[i]) && tally.accounts[i].is_open)
      return TRUE;
  return FALSE;
}

static void explain_values(const Parts *parts, const Position *position, const Verdict *verdict,
                           GString *out) {
  Solver *solver = parts->solver;
  Tally tally;
  gboolean is_proven = verdict->outcome != OUTCOME_UNKNOWN;
  /* The values that the proof used are at hand, and a few more are worth a moment. */
  guint64 outer_limit = effort_limit_nodes(&solver->effort, is_proven ? 50 * NODES_PER_MS : 0);
  gboolean is_whole = tally_take(&tally, parts) && tally_settle(&tally) && has_all_values(&tally);
  effort_set_max_nodes(&solver->effort, outer_limit);
  Theory *theory = &solver->summands[0].normal;
  if (is_proven && !is_whole && rests_on_forgotten_value(solver, position, verdict)) {
    text_append(out, "Each heap counts as its value, but the largest lie beyond the table.\n");
    text_append(out, verdict->outcome == OUTCOME_WIN
                         ? "The best move makes the nim-sum of the values 0.\n"
                         : "The nim-sum of the values is 0, and every move changes that.\n");
    return;
  }
  if (solver->rules.n_games > 0) {
    g_string_append_printf(out,
                           "Each %s counts as the Nim heap of its value in its own game, so the "
                           "nim-sum of the values decides the sum.\n",
                           solver->rules.has_independent_heaps ? "heap" : "part");
    write_components(&tally, position, out);
  } else if (is_whole || !is_proven) {
    theory->method->explain(theory, position, verdict, out);
  }
  if (is_proven && is_whole)
    method_explain_nimsum(tally_sum(&tally), out);
  else if (ends_game(verdict))
    text_append(out, "The best move ends the game.\n");
  else if (is_proven)
    write_shortcut(&tally, verdict, out);
}

static void explain_search(Outcome outcome, GString *out) {
  if (outcome == OUTCOME_WIN)
    text_append(out, "A search of the game proves that the best move leaves a lost position: "
                     "every reply to it can be answered, to the end.\n");
  else if (outcome == OUTCOME_LOSS)
    text_append(out, "A search of the game proves that every move leaves the opponent a win.\n");
  else
    text_append(out, "This takes a search, which did not finish. The move is a guess.\n");
}

void solver_explain(Solver *solver, const Position *position, const Verdict *verdict,
                    GString *out) {
  g_auto(Parts) parts;
  parts_split(&parts, solver, position);
  if (parts.n_parts == 0)
    return;
  const Part *part = parts.parts;
  Theory *theory = part->summand->played;
  gboolean is_sum = solver->rules.n_games > 0;
  gboolean is_by_heaps = part_is_heaps(part) && theory->method->each_winning_move == NULL;
  if (!solver->rules.misere && (is_sum || is_by_heaps)) {
    explain_values(&parts, position, verdict, out);
  } else if (parts.n_parts == 1 && is_by_heaps) {
    misere_explain(&parts, verdict->outcome, out);
  } else if (parts.n_parts > 1 || theory->method->explain == NULL) {
    explain_search(verdict->outcome, out);
  } else if (ends_game(verdict) && !theory_has_formula(theory, position)) {
    text_append(out, "The best move ends the game.\n");
  } else {
    Verdict within = *verdict;
    for (guint i = 0; i < within.move.n_takes; i++)
      within.move.takes[i].heap = share_find(&part->share, within.move.takes[i].heap);
    if (is_sum)
      g_string_append_printf(out,
                             "Only %s has any move left, and its heaps are lettered from a here.\n",
                             RULES_SHORT_NAME(&theory->rules));
    theory->method->explain(theory, &part->share.position, &within, out);
  }
}
