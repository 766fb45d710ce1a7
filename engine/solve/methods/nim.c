/* Bouton's theorem, with a cap on a move and in misère play. engine/README.md has the argument. */
#include "solve/explain.h"
#include "solve/method.h"

/* All that matters about a position, found in one pass. */
typedef struct {
  guint64 sum;   /* XOR of the values */
  gsize n_large; /* how many values are above 1 */
  UInt128 objects;
} Summary;

static guint64 value_of(const Rules *rules, guint64 size) {
  return rules->max_take > 0 ? size % (rules->max_take + 1) : size;
}

static Summary summarize(const Rules *rules, const Position *position) {
  Summary summary = {0};
  for (gsize i = 0; i < position->n_heaps; i++) {
    guint64 value = value_of(rules, position->heaps[i]);
    summary.sum ^= value;
    summary.n_large += value > 1;
    summary.objects = uint128_add(summary.objects, position->heaps[i]);
  }
  return summary;
}

/* The one take that wins on a heap of this size, or 0 if none does. */
static guint64 winning_take(const Rules *rules, const Summary *summary, guint64 size) {
  guint64 value = value_of(rules, size);
  guint64 target = summary->sum ^ value;
  if (rules->misere && summary->n_large == (value > 1))
    target ^= 1; /* no other heap is large, so leave an odd number of ones */
  guint64 lowering = value - MIN(target, value);
  if (rules->max_take == 0 || target <= value || target > rules->max_take)
    return lowering;
  guint64 raising = value + (rules->max_take + 1) - target;
  return raising <= size ? raising : 0;
}

/* In a lost position with no cap: the first heap from which taking 1 drags the game out fully. */
static gsize slowest_heap(const Rules *rules, const Position *position, const Summary *summary) {
  /* Taking 1 flips the heap's lowest set bit and all below it. The winner can answer with more
   * than 1 only on a heap that has the same bit and a lower one too. */
  guint64 upper_bits = 0;
  for (gsize i = 0; i < position->n_heaps; i++)
    upper_bits |= position->heaps[i] & (position->heaps[i] - 1);

  gsize heap = 0;
  for (;; heap++) {
    guint64 size = position->heaps[heap];
    /* In misère 2 and 3 among ones, going from 2 to 1 starts the ending, which is as slow. */
    gboolean starts_ending = rules->misere && summary->n_large == 2 && size == 2;
    if (size > 0 && (starts_ending || (size & (0 - size) & upper_bits) == 0))
      return heap;
  }
}

/* A lost position lasts a ply for each object; in misère play one fewer, unless it is all ones. */
static UInt128 lost_length(const Rules *rules, UInt128 objects, gboolean has_large) {
  return uint128_subtract(objects, rules->misere && has_large);
}

static void solve(Solver *solver, const Position *position, Verdict *verdict) {
  const Rules *rules = &solver->rules;
  Summary summary = summarize(rules, position);
  Take best = {0};
  for (gsize i = 0; i < position->n_heaps; i++) {
    guint64 amount = winning_take(rules, &summary, position->heaps[i]);
    best.heap = amount > best.amount ? i : best.heap;
    best.amount = MAX(amount, best.amount);
  }

  verdict->has_plies = rules->max_take == 0;
  if (best.amount > 0) {
    verdict->outcome = OUTCOME_WIN;
    UInt128 left = uint128_subtract(summary.objects, best.amount);
    verdict->plies = uint128_add(lost_length(rules, left, summary.n_large > 1), 1);
  } else {
    verdict->outcome = OUTCOME_LOSS;
    verdict->plies = lost_length(rules, summary.objects, summary.n_large > 0);
    best.heap = rules->max_take > 0 ? position_largest_heap(position)
                                    : slowest_heap(rules, position, &summary);
    best.amount = 1;
  }
  move_set(&verdict->move, best.heap, best.amount);
}

static gboolean each_winning(Solver *solver, const Position *position, MoveVisitor visit,
                             gpointer data) {
  Summary summary = summarize(&solver->rules, position);
  for (gsize i = 0; i < position->n_heaps; i++) {
    Move move;
    move_set(&move, i, winning_take(&solver->rules, &summary, position->heaps[i]));
    if (move.takes[0].amount > 0 && !visit(&move, data))
      break;
  }
  return TRUE;
}

static NimSumStatus nimsum(Solver *solver, const Position *position, guint64 *sum) {
  *sum = summarize(&solver->rules, position).sum;
  return NIMSUM_KNOWN;
}

static gboolean period(Solver *solver, guint64 to, Period *found, GError **error) {
  *found = (Period){solver->rules.max_take + 1, 0, to};
  return solver->rules.max_take > 0 ||
         input_error(error, "in Nim with no cap a heap is its own value, so there is no period");
}

static guint64 table_value(Solver *solver, guint64 size) {
  return value_of(&solver->rules, size);
}

static void tabulate(Solver *solver, const Position *position, GString *out) {
  explain_table(solver, position, solver->rules.max_take > 0 ? "remainder" : NULL, table_value,
                out);
}

static void explain(Solver *solver, const Position *position, const Verdict *verdict,
                    GString *out) {
  const Rules *rules = &solver->rules;
  Summary summary = summarize(rules, position);
  const char *noun = rules->max_take > 0 ? "remainder" : "heap";
  if (rules->max_take > 0)
    g_string_append_printf(out,
                           "Under the cap a heap counts as its remainder after dividing by "
                           "%" G_GUINT64_FORMAT ".\n",
                           rules->max_take + 1);
  if (!rules->misere || summary.n_large > 1)
    explain_nimsum(summary.sum, out);
  else if (summary.n_large == 1)
    g_string_append_printf(out,
                           "Only one %s is above 1, so the misere ending begins: cut it to 1 or 0, "
                           "leaving an odd number of ones.\n",
                           noun);
  else
    g_string_append_printf(out,
                           "No %s is above 1, so this is the misere ending: whoever leaves an odd "
                           "number of ones wins, and the number is now %s.\n",
                           noun, verdict->outcome == OUTCOME_WIN ? "even" : "odd");
  if (rules->misere && summary.n_large > 1)
    g_string_append_printf(out, "Misere play is like normal play while two %ss are above 1.\n",
                           noun);
}

const Method method_nim = {
    .family = &family_nim,
    .solve = solve,
    .each_winning = each_winning,
    .tabulate = tabulate,
    .explain = explain,
    .nimsum = nimsum,
    .nimsum_decides_misere = TRUE,
    .period = period,
};
