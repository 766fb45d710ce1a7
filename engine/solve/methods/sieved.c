#include "solve/methods/sieved.h"

#include "solve/option-filter.h"

#define HEAPS_PER_NODE 8
/* The sieve runs for this many times as long as a look at all the moves takes, before the first. */
#define NODES_BEFORE_LOOKING 8

typedef struct {
  Shelf outcomes, values;
} Shelves;

static Shelves *shelves_of(Theory *theory) {
  if (theory->tables == NULL) {
    Shelves *shelves = theory->tables = g_new0(Shelves, 1);
    Sieve plan = {theory->method->sieve, &theory->rules, theory->effort, .has_values = FALSE};
    shelves->outcomes.plan = shelves->values.plan = plan;
    shelves->values.plan.has_values = TRUE;
  }
  return theory->tables;
}

void sieved_free_tables(gpointer tables) {
  Shelves *shelves = tables;
  shelf_clear(&shelves->outcomes);
  shelf_clear(&shelves->values);
  g_free(shelves);
}

Shelf *sieved_shelf(Theory *theory) {
  return &shelves_of(theory)->outcomes;
}

typedef struct {
  const Sieve *sieve;
  guint64 value;
} Wanted;

static OptionTest test_option(const Position *option, gpointer data) {
  const Wanted *wanted = data;
  if (!effort_watch_clock(wanted->sieve->effort, 1 + option->n_heaps / HEAPS_PER_NODE))
    return OPTION_UNDECIDED;
  return sieve_has_value(wanted->sieve, option, wanted->value) ? OPTION_PASSES : OPTION_FAILS;
}

/* Visits the moves to positions that the sieve knows to have this value. */
static gboolean each_known_move(const Sieve *sieve, const Position *position, guint64 value,
                                MoveVisitor visit, gpointer data) {
  return option_filter_run((OptionFilter){sieve->rules, position, test_option,
                                          &(Wanted){sieve, value}, visit, .data = data});
}

static gboolean each_move(Shelf *shelf, const Position *position, guint64 value, MoveVisitor visit,
                          gpointer data) {
  Sieve *sieve = shelf_obtain(shelf, position);
  /* No move keeps the value. */
  return sieve != NULL && sieve_run(sieve, position, value) &&
         (sieve_has_value(sieve, position, value) ||
          each_known_move(sieve, position, value, visit, data));
}

gboolean sieved_each_winning_move(Theory *theory, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  return each_move(sieved_shelf(theory), position, 0, visit, data);
}

gboolean sieved_each_move_to_value(Theory *theory, const Position *component, guint64 value,
                                   MoveVisitor visit, gpointer data) {
  return each_move(&shelves_of(theory)->values, component, value, visit, data);
}

gboolean sieved_value(Theory *theory, const Position *component, UInt128 *value) {
  Sieve *sieve = shelf_obtain(&shelves_of(theory)->values, component);
  *value = (UInt128){0};
  return sieve != NULL && sieve_find_value(sieve, component, &value->low);
}

/* A won position has many winning moves, and some leave a position with a small number. So we look
 * for one now and then, long before the sieve has come to the position itself. */
void sieved_solve(Theory *theory, const Position *position, Verdict *verdict) {
  Effort *effort = theory->effort;
  Sieve *sieve = shelf_obtain(sieved_shelf(theory), position);
  if (sieve == NULL)
    return;
  double n_moves = rules_count_moves(&theory->rules, position);
  guint64 look_nodes = (guint64)n_moves * (1 + position->n_heaps / HEAPS_PER_NODE);
  guint64 nodes = NODES_BEFORE_LOOKING * look_nodes, nodes_before = effort_nodes(effort);
  for (gboolean goes_on = TRUE; goes_on; nodes *= 2) {
    guint64 outer_limit = effort_limit_nodes(effort, nodes);
    gboolean is_decided = sieve_run(sieve, position, 0);
    effort_set_max_nodes(effort, outer_limit);
    if (is_decided && sieve_has_value(sieve, position, 0)) {
      verdict->outcome = OUTCOME_LOSS;
      return;
    }
    /* Trying every move is not charged in nodes, so under a limit on them it could take far longer
     * than was allowed. It is skipped unless the sieve has done about as much work. */
    if (is_decided || look_nodes <= NODES_PER_MS + effort_nodes(effort) - nodes_before)
      each_known_move(sieve, position, 0, move_keep_first, &verdict->move);
    g_assert(!is_decided || verdict->move.n_takes > 0 || effort_is_interrupted(effort));
    goes_on = verdict->move.n_takes == 0 && effort->status == EFFORT_RUNNING;
  }
  verdict->outcome = verdict->move.n_takes > 0 ? OUTCOME_WIN : OUTCOME_UNKNOWN;
}

Outcome sieved_outcome(Theory *theory, const Position *position) {
  Verdict verdict;
  verdict_reset(&verdict);
  verdict.outcome = shelf_outcome(sieved_shelf(theory), position);
  if (verdict.outcome == OUTCOME_UNKNOWN)
    theory_solve(theory, position, &verdict);
  return verdict.outcome;
}

void sieved_explain(G_GNUC_UNUSED Theory *theory, G_GNUC_UNUSED const Position *position,
                    const Verdict *verdict, GString *out) {
  if (verdict->outcome == OUTCOME_UNKNOWN)
    text_append(out, "There is no formula, so the smaller positions must be worked out first.\n");
  else
    g_string_append_printf(out,
                           "There is no formula. Working out the smaller positions shows that %s "
                           "move leaves a lost one.\n",
                           verdict->outcome == OUTCOME_WIN ? "a" : "no");
}
