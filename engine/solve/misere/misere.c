#include "solve/misere/misere.h"

#include "solve/misere/presentation.h"
#include "solve/values/move-filter.h"

#define FIRST_TURN 2000
/* Values only order the search's moves, so larger heaps go without. */
#define LARGEST_ORDERED_HEAP 20000
#define MOST_SHOWN_HEAPS 20

void misere_init(Misere *misere, Values *values) {
  misere->values = values;
  quotient_init(&misere->quotient, values->rules, values->effort);
  misere->search = search_new(values->rules, values->effort, &misere->quotient, &values->known);
}

void misere_clear(Misere *misere) {
  search_free(misere->search);
  quotient_clear(&misere->quotient);
}

static gboolean is_covered(const Misere *misere, const Position *position) {
  return sequence_covers(&misere->quotient.elements,
                         position->heaps[position_largest_heap(position)]);
}

typedef struct {
  const Monoid *monoid;
  guint others; /* the product of the other heaps */
} Goal;

static gboolean is_goal(guint first, guint second, gconstpointer data) {
  const Goal *goal = data;
  guint parts = monoid_times(goal->monoid, first, second);
  return bits_has(&goal->monoid->lost, monoid_times(goal->monoid, goal->others, parts));
}

/* Large heaps that differ by a period have the same options, as elements. */
static guint64 class_of(const Misere *misere, guint64 size) {
  const Sequence *elements = &misere->quotient.elements;
  guint64 settled = 2 * elements->count;
  return size < settled ? size : settled + (size - settled) % elements->period;
}

typedef struct {
  MoveVisitor visit;
  gpointer data;
  guint64 count;
} Counter;

static gboolean count_move(const Move *move, gpointer data) {
  Counter *counter = data;
  counter->count++;
  return counter->visit(move, counter->data);
}

static void sift_by_quotient(const Misere *misere, const Position *position, MoveVisitor visit,
                             gpointer data) {
  const Sequence *elements = &misere->quotient.elements;
  const Monoid *monoid = misere->quotient.monoid;
  g_autofree guint16 *later = g_new(guint16, position->n_heaps + 1);
  later[position->n_heaps] = 0;
  for (gsize i = position->n_heaps; i-- > 0;)
    later[i] =
        (guint16)monoid_times(monoid, later[i + 1], sequence_get(elements, position->heaps[i]));

  g_autoptr(GHashTable) barren = g_hash_table_new(NULL, NULL); /* classes with no winning move */
  guint earlier = 0;
  for (gsize i = 0; i < position->n_heaps; i++) {
    guint64 size = position->heaps[i];
    gpointer class = GSIZE_TO_POINTER(class_of(misere, size));
    Goal goal = {monoid, monoid_times(monoid, earlier, later[i + 1])};
    MoveFilter filter = {misere->values->rules, elements, is_goal, &goal, NULL};
    Counter counter = {visit, data, 0};
    if (!g_hash_table_contains(barren, class) &&
        !move_filter_visit(&filter, i, size, count_move, &counter))
      return;
    if (counter.count == 0)
      g_hash_table_add(barren, class);
    earlier = monoid_times(monoid, earlier, sequence_get(elements, size));
  }
}

static Outcome solve_by_quotient(const Misere *misere, const Position *position, Move *move) {
  if (bits_has(&misere->quotient.monoid->lost, quotient_element(&misere->quotient, position)))
    return OUTCOME_LOSS;
  sift_by_quotient(misere, position, move_keep_first, move);
  return OUTCOME_WIN;
}

/* Nobody can tell beforehand which will be quicker, so they take turns, each twice as long as the
 * last. Both keep what they have found. */
Outcome misere_solve(Misere *misere, const Position *position, Move *move) {
  Effort *effort = misere->values->effort;
  guint64 largest = position->heaps[position_largest_heap(position)];
  gboolean searching = TRUE;
  for (guint64 turn = FIRST_TURN; !is_covered(misere, position); turn *= 2) {
    guint64 wide = effort_limit_nodes(effort, turn / 4);
    values_extend_to(misere->values, MIN(largest, LARGEST_ORDERED_HEAP));
    effort_set_max_nodes(effort, wide);

    effort_limit_nodes(effort, turn);
    Outcome outcome = searching ? search_run(misere->search, position, move) : OUTCOME_UNKNOWN;
    searching &= effort->status != EFFORT_RUNNING; /* or else it has met one of its limits */
    effort_set_max_nodes(effort, wide);
    if (outcome != OUTCOME_UNKNOWN || effort->status != EFFORT_RUNNING ||
        (!searching && misere->quotient.stuck))
      return outcome;

    effort_limit_nodes(effort, turn);
    quotient_extend_to(&misere->quotient, largest);
    effort_set_max_nodes(effort, wide);
  }
  return solve_by_quotient(misere, position, move);
}

typedef struct {
  Misere *misere;
  const Position *position;
  Position after;
  MoveVisitor visit;
  gpointer data;
  gboolean known;
} Trial;

static gboolean try_move(const Move *move, gpointer data) {
  Trial *trial = data;
  const Rules *rules = trial->misere->values->rules;
  position_copy(&trial->after, trial->position);
  rules_play(rules, &trial->after, move);
  Move reply;
  Outcome outcome = rules_is_over(rules, &trial->after)
                        ? OUTCOME_WIN
                        : misere_solve(trial->misere, &trial->after, &reply);
  trial->known = outcome != OUTCOME_UNKNOWN &&
                 effort_spend(trial->misere->values->effort, 1 + trial->after.n_heaps / 8);
  return trial->known && (outcome == OUTCOME_WIN || trial->visit(move, trial->data));
}

gboolean misere_each_winning(Misere *misere, const Position *position, MoveVisitor visit,
                             gpointer data) {
  Move move;
  Outcome outcome = misere_solve(misere, position, &move);
  Trial trial = {misere, position, {0}, visit, data, outcome != OUTCOME_UNKNOWN};
  if (outcome == OUTCOME_WIN && is_covered(misere, position))
    sift_by_quotient(misere, position, visit, data);
  else if (outcome == OUTCOME_WIN)
    rules_each_move(misere->values->rules, position, try_move, &trial);
  position_clear(&trial.after);
  return trial.known;
}

void misere_explain(Misere *misere, const Position *position, Outcome outcome, GString *out) {
  const Quotient *quotient = &misere->quotient;
  /* A search may have been quicker, but a quotient explains more. */
  guint64 wide = effort_limit_nodes(misere->values->effort, 20 * NODES_PER_MS);
  quotient_extend_to(&misere->quotient, position->heaps[position_largest_heap(position)]);
  effort_set_max_nodes(misere->values->effort, wide);
  if (outcome == OUTCOME_UNKNOWN || !is_covered(misere, position)) {
    text_append(out, outcome == OUTCOME_UNKNOWN
                         ? "Nim-values do not decide misere play, and the search did not finish.\n"
                         : "Nim-values do not decide misere play, so this was proven by search.\n");
    if (quotient->elements.count > 1)
      g_string_append_printf(
          out, "The misere quotient is known for heaps up to %" G_GUINT64_FORMAT ".\n",
          quotient->elements.count - 1);
    return;
  }
  g_auto(Presentation) presentation;
  presentation_init(&presentation, quotient, FALSE);
  const char *const *words = (const char *const *)presentation.words->pdata;
  if (quotient->elements.period > 0)
    text_append(out, "The misere quotient");
  else
    g_string_append_printf(out, "The misere quotient for heaps up to %" G_GUINT64_FORMAT,
                           quotient->elements.count - 1);
  g_string_append_printf(
      out,
      " has %u elements. In its own letters, which are not the heaps' labels, the heaps count as:",
      quotient->monoid->order);
  for (gsize i = 0; i < MIN(position->n_heaps, MOST_SHOWN_HEAPS); i++)
    g_string_append_printf(out, "%s %s", i > 0 ? "," : "",
                           words[sequence_get(&quotient->elements, position->heaps[i])]);
  g_string_append_printf(out, "%s\nTheir product is the element %s, which is %s.\n",
                         position->n_heaps > MOST_SHOWN_HEAPS ? ", ..." : ".",
                         words[quotient_element(quotient, position)],
                         outcome == OUTCOME_LOSS ? "one of the lost ones"
                                                 : "not lost: a winning move makes it a lost one");
}
