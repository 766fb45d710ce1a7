#include "solve/misere/misere.h"

#include "solve/misere/presentation.h"
#include "solve/values/move-filter.h"

#define FIRST_TURN_NODES 2000
/* Nim-values only order the search's moves, so they are not worth computing for larger heaps. */
#define MAX_HEAP_FOR_VALUES 20000
/* An explanation may spend this much on the quotient, and names the elements of so many heaps. */
#define MAX_EXPLAIN_NODES (20 * NODES_PER_MS)
#define MAX_EXPLAINED_HEAPS 20

void misere_init(Misere *misere, Values *values) {
  misere->values = values;
  quotient_init(&misere->quotient, values->rules, values->effort);
  misere->search = search_new(values->rules, values->effort, &misere->quotient, &values->known);
}

void misere_clear(Misere *misere) {
  search_free(misere->search);
  quotient_clear(&misere->quotient);
}

static guint64 largest_heap_size(const Position *position) {
  return position->heaps[position_largest_heap(position)];
}

static gboolean quotient_covers_position(const Misere *misere, const Position *position) {
  return sequence_covers(&misere->quotient.elements, largest_heap_size(position));
}

/* Extends the quotient towards `heap`, spending at most about `nodes`. */
static void extend_quotient(Misere *misere, guint64 heap, guint64 nodes) {
  Effort *effort = misere->values->effort;
  guint64 outer_limit = effort_limit_nodes(effort, nodes);
  quotient_extend_to(&misere->quotient, heap);
  effort_set_max_nodes(effort, outer_limit);
}

/* The rest of a position, apart from the heap whose moves are being tested. */
typedef struct {
  const Monoid *monoid;
  guint product;
} OtherHeaps;

/* Whether a move that leaves parts with these two elements makes the whole position lost. */
static gboolean leaves_lost_position(guint first, guint second, gconstpointer data) {
  const OtherHeaps *others = data;
  const Monoid *monoid = others->monoid;
  guint parts = monoid_multiply(monoid, first, second);
  return monoid_is_lost(monoid, monoid_multiply(monoid, others->product, parts));
}

/* Returns one size to stand for all the heaps whose options have the same elements as this one's.
 * Beyond twice the length of the table, that is so for heaps that differ by a period. */
static guint64 representative_size(const Sequence *elements, guint64 size) {
  guint64 periodic_from = 2 * elements->count;
  if (size < periodic_from)
    return size;
  return periodic_from + (size - periodic_from) % elements->period;
}

/* Passes moves on to another visitor, and counts them. */
typedef struct {
  MoveVisitor visit;
  gpointer data;
  guint64 count;
} CountingVisitor;

static gboolean count_and_visit(const Move *move, gpointer data) {
  CountingVisitor *visitor = data;
  visitor->count++;
  return visitor->visit(move, visitor->data);
}

/* Visits the winning moves, in order, of a position that the quotient covers. Returns FALSE if
 * the visitor, the clock or a stop cut the list short. */
static gboolean each_winning_by_quotient(const Misere *misere, const Position *position,
                                         MoveVisitor visit, gpointer data) {
  Effort *effort = misere->values->effort;
  const Sequence *elements = &misere->quotient.elements;
  const Monoid *monoid = misere->quotient.monoid;
  /* A monoid has no division, so the product of all heaps but one is put together from the product
   * of those before it and the product of those after it. */
  g_autofree guint16 *product_from = g_new(guint16, position->n_heaps + 1);
  product_from[position->n_heaps] = MONOID_IDENTITY;
  for (gsize i = position->n_heaps; i-- > 0;)
    product_from[i] = (guint16)monoid_multiply(monoid, product_from[i + 1],
                                               sequence_get(elements, position->heaps[i]));
  guint product_before = MONOID_IDENTITY;

  /* If one heap has no winning move, neither has another with the same representative. */
  g_autoptr(GHashTable) sizes_without_win = g_hash_table_new(NULL, NULL);
  for (gsize i = 0; i < position->n_heaps; i++) {
    if (!effort_watch_clock(effort, 1))
      return FALSE;
    guint64 size = position->heaps[i];
    gpointer representative = GSIZE_TO_POINTER(representative_size(elements, size));
    if (!g_hash_table_contains(sizes_without_win, representative)) {
      OtherHeaps others = {monoid, monoid_multiply(monoid, product_before, product_from[i + 1])};
      MoveFilter filter = {
          misere->values->rules,     elements, leaves_lost_position, &others, effort,
          .ignores_node_limit = TRUE};
      CountingVisitor visitor = {visit, data, 0};
      if (!move_filter_visit(&filter, i, size, count_and_visit, &visitor))
        return FALSE;
      if (visitor.count == 0)
        g_hash_table_add(sizes_without_win, representative);
    }
    product_before = monoid_multiply(monoid, product_before, sequence_get(elements, size));
  }
  return TRUE;
}

static Outcome solve_by_quotient(const Misere *misere, const Position *position, Move *move) {
  if (monoid_is_lost(misere->quotient.monoid, quotient_element(&misere->quotient, position)))
    return OUTCOME_LOSS;
  Move winning = {0};
  each_winning_by_quotient(misere, position, move_keep_first, &winning);
  if (winning.n_takes == 0)
    return OUTCOME_UNKNOWN; /* Time ran out, and a win is not reported without its move. */
  *move = winning;
  return OUTCOME_WIN;
}

/* There is no telling whether the search or the quotient will answer first, so they take turns, and
 * each round is twice as long as the last. Both keep what they have found. */
Outcome misere_solve(Misere *misere, const Position *position, Move *move) {
  Effort *effort = misere->values->effort;
  guint64 largest = largest_heap_size(position);
  gboolean search_gave_up = FALSE;
  const Sequence *elements = &misere->quotient.elements;
  for (guint64 nodes = FIRST_TURN_NODES; !sequence_covers(elements, largest); nodes *= 2) {
    guint64 outer_limit = effort_limit_nodes(effort, nodes / 4);
    values_extend_to(misere->values, MIN(largest, MAX_HEAP_FOR_VALUES));
    effort_set_max_nodes(effort, outer_limit);

    effort_limit_nodes(effort, nodes);
    Outcome outcome = search_gave_up ? OUTCOME_UNKNOWN : search_run(misere->search, position, move);
    /* A search that ends undecided with effort to spare has reached one of its own limits. */
    if (effort->status == EFFORT_RUNNING)
      search_gave_up = TRUE;
    effort_set_max_nodes(effort, outer_limit);
    if (outcome != OUTCOME_UNKNOWN)
      return outcome;
    if (effort->status != EFFORT_RUNNING || (search_gave_up && misere->quotient.too_large))
      return OUTCOME_UNKNOWN;

    extend_quotient(misere, largest, nodes);
  }
  return solve_by_quotient(misere, position, move);
}

/* The state of listing the winning moves by solving the position after each legal move. */
typedef struct {
  Misere *misere;
  const Position *position;
  Position after;
  MoveVisitor visit;
  gpointer data;
} MoveTester;

static gboolean visit_if_winning(const Move *move, gpointer data) {
  MoveTester *tester = data;
  const Values *values = tester->misere->values;
  position_copy(&tester->after, tester->position);
  rules_play(values->rules, &tester->after, move);
  Move reply;
  Outcome for_opponent = rules_is_over(values->rules, &tester->after)
                             ? OUTCOME_WIN
                             : misere_solve(tester->misere, &tester->after, &reply);
  if (for_opponent == OUTCOME_UNKNOWN ||
      !effort_spend(values->effort, 1 + tester->after.n_heaps / 8))
    return FALSE;
  return for_opponent == OUTCOME_LOSS ? tester->visit(move, tester->data) : TRUE;
}

gboolean misere_each_winning_move(Misere *misere, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  Move move;
  Outcome outcome = misere_solve(misere, position, &move);
  if (outcome != OUTCOME_WIN)
    return outcome == OUTCOME_LOSS;
  if (quotient_covers_position(misere, position))
    return each_winning_by_quotient(misere, position, visit, data);
  MoveTester tester = {.misere = misere, .position = position, .visit = visit, .data = data};
  gboolean is_complete =
      rules_each_move(misere->values->rules, position, visit_if_winning, &tester);
  position_clear(&tester.after);
  return is_complete;
}

static void explain_by_search(const Quotient *quotient, Outcome outcome, GString *out) {
  text_append(out, outcome == OUTCOME_UNKNOWN
                       ? "Nim-values do not decide misere play, and the search did not finish.\n"
                       : "Nim-values do not decide misere play, so this was proven by search.\n");
  if (quotient->elements.count > 1)
    g_string_append_printf(out,
                           "The misere quotient is known for heaps up to %" G_GUINT64_FORMAT ".\n",
                           quotient->elements.count - 1);
}

static void explain_by_quotient(const Quotient *quotient, const Position *position, Outcome outcome,
                                GString *out) {
  g_autoptr(GPtrArray) word_array = presentation_words(quotient);
  const char *const *words = (const char *const *)word_array->pdata;
  if (quotient->elements.period > 0)
    text_append(out, "The misere quotient");
  else
    g_string_append_printf(out, "The misere quotient for heaps up to %" G_GUINT64_FORMAT,
                           quotient->elements.count - 1);
  g_string_append_printf(
      out,
      " has %u elements. In its own letters, which are not the heaps' labels, the heaps count as:",
      quotient->monoid->order);
  for (gsize i = 0; i < MIN(position->n_heaps, MAX_EXPLAINED_HEAPS); i++)
    g_string_append_printf(out, "%s %s", i > 0 ? "," : "",
                           words[sequence_get(&quotient->elements, position->heaps[i])]);
  g_string_append_printf(out, "%s\nTheir product is the element %s, which is %s.\n",
                         position->n_heaps > MAX_EXPLAINED_HEAPS ? ", ..." : ".",
                         words[quotient_element(quotient, position)],
                         outcome == OUTCOME_LOSS ? "one of the lost ones"
                                                 : "not lost: a winning move makes it a lost one");
}

void misere_explain(Misere *misere, const Position *position, Outcome outcome, GString *out) {
  /* The search may have answered first, but a quotient explains more. */
  extend_quotient(misere, largest_heap_size(position), MAX_EXPLAIN_NODES);
  if (outcome != OUTCOME_UNKNOWN && quotient_covers_position(misere, position))
    explain_by_quotient(&misere->quotient, position, outcome, out);
  else
    explain_by_search(&misere->quotient, outcome, out);
}

void misere_describe_quotient(Misere *misere, guint64 to, QuotientDescription *description) {
  Quotient *quotient = &misere->quotient;
  *description = (QuotientDescription){.status = QUOTIENT_COMPLETE};
  quotient->max_saved_heap = to; /* More heaps may have another quotient. */
  if (!quotient_extend_to(quotient, to))
    description->status = quotient->too_large ? QUOTIENT_TOO_LARGE : QUOTIENT_OUT_OF_EFFORT;
  if (quotient->monoid != NULL)
    presentation_describe(quotient, description);
}
