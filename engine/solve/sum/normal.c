#include "solve/sum/normal.h"

#include "solve/sum/alone.h"
#include "solve/sum/tally.h"

static gboolean is_zero(UInt128 number) {
  return uint128_is_below(number, 1);
}

/* ---- One winning move ---- */

static gboolean find_move_on_heap(const Part *part, gsize heap, guint64 value, Move *move) {
  Theory *theory = &part->summand->normal;
  const Position alone = {.heaps = &part->share.position.heaps[heap], .n_heaps = 1};
  if (theory->method->find_move_to_value != NULL)
    theory->method->find_move_to_value(theory, &alone, value, move);
  else
    theory->method->each_move_to_value(theory, &alone, value, move_keep_first, move);
  move->takes[0].heap = share_place(&part->share, heap);
  return move->n_takes > 0;
}

static gboolean find_move_in_component(Solver *solver, const Part *part, guint64 value,
                                       Move *move) {
  if (value == 0) {
    Verdict verdict;
    verdict_reset(&verdict);
    alone_solve(solver, part, &verdict);
    if (verdict.outcome == OUTCOME_WIN)
      move_keep_first(&verdict.move, move);
  } else {
    alone_each_move_to_value(solver, part, value, move_keep_first, move);
  }
  return move->n_takes > 0;
}

/* A component has a move to every smaller value. The value that makes the sum 0 is smaller for each
 * component whose value has the sum's highest bit, and at least one that is counted has. Returns
 * FALSE if the effort ran out. */
static gboolean find_lowering_move(const Tally *tally, UInt128 sum, Move *move) {
  for (guint i = 0; i < tally->parts->n_parts; i++) {
    const Part *part = &tally->parts->parts[i];
    const Account *account = &tally->accounts[i];
    UInt128 value = account->value;
    if (!part_is_heaps(part) && uint128_compare(uint128_xor(value, sum), value) < 0)
      return find_move_in_component(tally->parts->solver, part, value.low ^ sum.low, move);
    for (gsize heap = 0; part_is_heaps(part) && heap < part->share.position.n_heaps; heap++) {
      guint64 size = part->share.position.heaps[heap];
      if (size > account->reach)
        continue;
      if (!theory_heap_value(&part->summand->normal, size, &value))
        return FALSE;
      if (uint128_compare(uint128_xor(value, sum), value) < 0)
        return find_move_on_heap(part, heap, value.low ^ sum.low, move);
    }
  }
  g_assert_not_reached();
}

/* Looks for a win that needs none of the open values, because it leaves only pairs of them. */
static gboolean find_pairing_move(const Tally *tally, Move *move) {
  guint first = tally_find_open(tally, 0);
  const Part *parts = tally->parts->parts, *part = &parts[first];
  UInt128 sum = tally_sum(tally);
  if (tally->n_open == 1 && part_is_heaps(part))
    return sum.high == 0 &&
           pairs_find_move_on_heaps(part, &tally->accounts[first].unpaired, sum.low, move);
  if (tally->n_open != 2 || !is_zero(sum))
    return FALSE;
  const Part *other = &parts[tally_find_open(tally, first + 1)];
  return other->summand == part->summand &&
         (pairs_find_copying_move(part, other, move) || pairs_find_copying_move(other, part, move));
}

/* Beside a sum of 0, the one open component decides the game as if it were alone. Beside a small
 * sum, a move to that value is far quicker to find than its own value. */
static Outcome solve_open_component(const Tally *tally, Move *move, gboolean needs_move) {
  Solver *solver = tally->parts->solver;
  const Part *part = &tally->parts->parts[tally_find_open(tally, 0)];
  UInt128 sum = tally_sum(tally);
  if (sum.high > 0 || part_is_heaps(part))
    return OUTCOME_UNKNOWN;
  if ((needs_move || sum.low > 0) && find_move_in_component(solver, part, sum.low, move))
    return OUTCOME_WIN;
  Outcome outcome = sum.low == 0 ? alone_outcome(solver, part) : OUTCOME_UNKNOWN;
  return outcome == OUTCOME_WIN && needs_move ? OUTCOME_UNKNOWN : outcome;
}

Outcome normal_solve(const Parts *parts, Move *move) {
  Move unused;
  unused.n_takes = 0;
  Move *found = move != NULL ? move : &unused;
  Tally tally;
  if (!tally_take(&tally, parts))
    return OUTCOME_UNKNOWN;
  if (tally.n_open > 0 && find_pairing_move(&tally, found))
    return OUTCOME_WIN;
  Outcome outcome =
      tally.n_open == 1 ? solve_open_component(&tally, found, move != NULL) : OUTCOME_UNKNOWN;
  if (outcome != OUTCOME_UNKNOWN)
    return outcome;
  /* Values that fall short of the largest heap may still reach the others, so look again. */
  if (!tally_settle(&tally))
    return tally_take(&tally, parts) && tally.n_open > 0 && find_pairing_move(&tally, found)
               ? OUTCOME_WIN
               : OUTCOME_UNKNOWN;
  UInt128 sum = tally_sum(&tally);
  if (is_zero(sum))
    return OUTCOME_LOSS;
  /* A win is not reported without its move. */
  return move == NULL || find_lowering_move(&tally, sum, move) ? OUTCOME_WIN : OUTCOME_UNKNOWN;
}

/* ---- All the winning moves ---- */

typedef struct {
  Solver *solver;
  UInt128 sum;
  MoveVisitor visit;
  gpointer data;
  gsize first, end; /* The moves that begin on these heaps of the position come next. */
} Listing;

static gboolean list_on_heap(const Listing *listing, const Part *part, gsize heap) {
  Theory *theory = &part->summand->normal;
  gsize place = share_place(&part->share, heap);
  const Share alone = {{.heaps = &part->share.position.heaps[heap], .n_heaps = 1}, &place};
  UInt128 value;
  if (!effort_watch_clock(&listing->solver->effort, 1) ||
      !theory->method->value(theory, &alone.position, &value))
    return FALSE;
  /* Only the largest heap of Lasker's Nim has a value beyond 64 bits, and no move leaves it. */
  value = uint128_xor(value, listing->sum);
  return value.high > 0 ||
         theory->method->each_move_to_value(theory, &alone.position, value.low, share_relay,
                                            &(ShareRelay){&alone, listing->visit, listing->data});
}

static gboolean visit_if_next(const Move *move, gpointer data) {
  const Listing *listing = data;
  gsize heap = move->takes[0].heap;
  return heap < listing->first || heap >= listing->end || listing->visit(move, listing->data);
}

static gboolean list_in_component(Listing *listing, const Part *part) {
  UInt128 value;
  if (!alone_value(listing->solver, part, &value))
    return FALSE;
  value = uint128_xor(value, listing->sum);
  return value.high > 0 ||
         alone_each_move_to_value(listing->solver, part, value.low, visit_if_next, listing);
}

/* Returns the part whose next heap comes first in the position, or n_parts after the last. Sets
 * `first` to that heap's place, and `end` to that of the first heap of any other part. */
static guint find_next_part(const Parts *parts, const gsize *next_heaps, Listing *listing) {
  guint found = parts->n_parts;
  listing->first = listing->end = G_MAXSIZE;
  for (guint i = 0; i < parts->n_parts; i++) {
    const Share *share = &parts->parts[i].share;
    gsize place =
        next_heaps[i] < share->position.n_heaps ? share_place(share, next_heaps[i]) : G_MAXSIZE;
    listing->end = MIN(listing->end, MAX(place, listing->first));
    found = place < listing->first ? i : found;
    listing->first = MIN(place, listing->first);
  }
  return found;
}

/* Goes through the heaps in the position's order. A move in a component that is cancelled may win
 * too, so that takes its value after all, unless only the `counted` ones are asked for. */
static gboolean list_wins(const Tally *tally, gboolean only_counted, MoveVisitor visit,
                          gpointer data) {
  const Parts *parts = tally->parts;
  Listing listing = {parts->solver, tally_sum(tally), visit, .data = data};
  gsize next_heaps[POSITION_MAX_GAMES] = {0};
  for (guint i; (i = find_next_part(parts, next_heaps, &listing)) < parts->n_parts;) {
    const Part *part = &parts->parts[i];
    const Position *position = &part->share.position;
    if (!part_is_heaps(part) && !(only_counted && tally->accounts[i].is_cancelled) &&
        !list_in_component(&listing, part))
      return FALSE;
    for (gsize *heap = &next_heaps[i];
         *heap < position->n_heaps && share_place(&part->share, *heap) < listing.end; ++*heap)
      if (part_is_heaps(part) &&
          !(only_counted && position->heaps[*heap] > tally->accounts[i].reach) &&
          !list_on_heap(&listing, part, *heap))
        return FALSE;
  }
  return TRUE;
}

static gboolean is_out_of_reach(const Parts *parts) {
  for (const Part *part = parts->parts; part < parts->parts + parts->n_parts; part++) {
    Theory *theory = &part->summand->normal;
    if (theory->method->is_out_of_reach != NULL &&
        theory->method->is_out_of_reach(theory, part_largest_size(part)))
      return TRUE;
  }
  return FALSE;
}

gboolean normal_each_winning_move(const Parts *parts, MoveVisitor visit, gpointer data) {
  Tally tally;
  if (!tally_take(&tally, parts))
    return FALSE;
  /* A component that is lost by itself has the value 0, which is quicker to prove than to compute.
   */
  if (tally.n_open == 1 && is_zero(tally_sum(&tally)) && normal_solve(parts, NULL) == OUTCOME_LOSS)
    return TRUE;
  return tally_settle(&tally) &&
         (is_zero(tally_sum(&tally)) ||
          (!is_out_of_reach(parts) && list_wins(&tally, FALSE, visit, data)));
}

void normal_each_cheap_win(const Parts *parts, MoveVisitor visit, gpointer data) {
  Tally tally;
  if (!tally_take(&tally, parts) || !tally_settle(&tally) || is_zero(tally_sum(&tally)))
    return;
  gboolean has_pair = FALSE;
  for (guint i = 0; i < parts->n_parts; i++)
    has_pair |= part_is_heaps(&parts->parts[i])
                    ? part_largest_size(&parts->parts[i]) > tally.accounts[i].reach
                    : tally.accounts[i].is_cancelled;
  if (has_pair)
    list_wins(&tally, TRUE, visit, data);
}
