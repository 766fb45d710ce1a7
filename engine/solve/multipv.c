#include "solve/multipv.h"

/* A position can have 2^84 moves, and weighing one takes a pass over the heaps. So only this many
 * winning moves and this many others are weighed, and fewer where the heaps are many. */
#define MOST_CANDIDATES 10000
#define MOST_HEAP_VISITS 20000000

typedef struct {
  GArray *lines;
  gsize room;
} Candidates;

static gboolean add_candidate(const Move *move, gpointer data) {
  Candidates *candidates = data;
  Verdict line = {.move = *move};
  g_array_append_val(candidates->lines, line);
  return --candidates->room > 0;
}

static void add_candidates(Solver *solver, const Position *position, guint count, GArray *lines) {
  gsize total = MAX(count, MIN(MOST_CANDIDATES, MOST_HEAP_VISITS / position->n_heaps));
  Candidates candidates = {lines, total};
  solver_each_winning(solver, position, add_candidate, &candidates);

  gsize end = lines->len + total;
  for (gsize heap = 0; heap < position->n_heaps && lines->len < end; heap++) {
    candidates.room = MAX(count, total / position->n_heaps);
    rules_each_move_on(solver_rules(solver), position, heap, add_candidate, &candidates);
  }
}

static int by_move(gconstpointer a, gconstpointer b) {
  return move_compare(&((const Verdict *)a)->move, &((const Verdict *)b)->move);
}

/* Wins first, the fastest in front; then what is unknown; then losses, the slowest in front. */
static int by_merit(gconstpointer first, gconstpointer second, gpointer choice) {
  const Verdict *a = first, *b = second;
  if (a->outcome != b->outcome)
    return (int)b->outcome - (int)a->outcome;
  int order = a->has_plies && b->has_plies ? a->outcome * uint128_compare(a->plies, b->plies) : 0;
  if (order == 0)
    order = (move_compare(&b->move, choice) == 0) - (move_compare(&a->move, choice) == 0);
  return order != 0 ? order : by_move(a, b);
}

static void drop_repeats(GArray *lines) {
  g_array_sort(lines, by_move);
  Verdict *line = &g_array_index(lines, Verdict, 0);
  guint kept = 1;
  for (guint i = 1; i < lines->len; i++)
    if (by_move(&line[i], &line[kept - 1]) != 0)
      line[kept++] = line[i];
  g_array_set_size(lines, kept);
}

/* What is known of the position as a whole stands, even if no effort is left to weigh a move. */
static void weigh(Solver *solver, const Position *position, const Verdict *best, GArray *lines) {
  g_auto(Position) after = {0};
  guint kept = 0;
  for (guint i = 0; i < lines->len; i++) {
    Verdict line = g_array_index(lines, Verdict, i);
    gboolean is_best = move_compare(&line.move, &best->move) == 0;
    guint64 cost = position->n_heaps / 16 + !best->has_plies;
    line.outcome = best->outcome == OUTCOME_LOSS ? OUTCOME_LOSS : OUTCOME_UNKNOWN;
    if (is_best) {
      line = *best;
    } else if ((best->has_plies || line.outcome == OUTCOME_UNKNOWN) &&
               (i == 0 || cost == 0 || effort_spend(solver_effort(solver), cost))) {
      position_copy(&after, position);
      rules_play(solver_rules(solver), &after, &line.move);
      Verdict reply = {0};
      if (best->has_plies)
        solver_solve(solver, &after, &reply);
      line.outcome = -(best->has_plies ? reply.outcome : solver_outcome(solver, &after));
      line.has_plies = best->has_plies;
      line.plies = uint128_add(reply.plies, 1);
    }
    /* Lengths are given for every line or for none, so that they compare. */
    if (line.has_plies == best->has_plies)
      g_array_index(lines, Verdict, kept++) = line;
  }
  g_array_set_size(lines, kept);
}

void multipv_search(Solver *solver, const Position *position, guint count, const GArray *only,
                    GArray *lines) {
  if (lines->len != 1)
    g_array_set_size(lines, 1);
  solver_solve(solver, position, &g_array_index(lines, Verdict, 0));
  if ((count == 1 && only->len == 0) || g_array_index(lines, Verdict, 0).move.n_takes == 0)
    return;

  Verdict best = g_array_index(lines, Verdict, 0);
  if (only->len > 0) {
    g_array_set_size(lines, only->len);
    for (guint i = 0; i < only->len; i++)
      g_array_index(lines, Verdict, i).move = g_array_index(only, Move, i);
  } else {
    add_candidates(solver, position, count, lines);
  }
  drop_repeats(lines);
  weigh(solver, position, &best, lines);
  g_array_sort_with_data(lines, by_merit, &best.move);
  g_array_set_size(lines, MIN(lines->len, count));
}
