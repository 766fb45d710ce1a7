/* Chomp has no formula beyond two rows, so its positions are sieved (see chomp/sieve.h).
 *
 * A board may be too large to sieve in the time that there is. But a bite near the poisoned square
 * leaves far fewer positions. The hook of thickness T is what lies in the first T rows or the first
 * T columns, and every bite near the corner leaves a part of it. So we sieve thicker and thicker
 * hooks, and look in each for a winning move, before we turn to the whole board. */
#include "solve/chomp/sieve.h"
#include "solve/method.h"

/* How many sieves are kept between questions. */
#define MAX_SIEVES 4
/* A hook is worth sieving first only if the board has this many times as many positions. */
#define HOOK_RATIO 16

/* ---- The sieves that are kept. solver->tables is a GQueue of them, the latest used first. ---- */

static void free_tables(Solver *solver) {
  g_queue_free_full(solver->tables, (GDestroyNotify)sieve_free);
}

/* Returns the kept sieve that will decide this board soonest, if it needs at most `max_work`. */
static Sieve *find_sieve(Solver *solver, const Position *board, double max_work) {
  if (solver->tables == NULL)
    solver->tables = g_queue_new();
  GQueue *sieves = solver->tables;
  GList *best = NULL;
  for (GList *link = sieves->head; link != NULL; link = link->next)
    if (sieve_contains(link->data, board) && sieve_work_left(link->data) <= max_work) {
      best = link;
      max_work = sieve_work_left(link->data);
    }
  if (best == NULL)
    return NULL;
  g_queue_unlink(sieves, best);
  g_queue_push_head_link(sieves, best);
  return best->data;
}

/* Returns a sieve that contains the board, which may be new, or NULL if the effort or the memory
 * does not allow. */
static Sieve *obtain_sieve(Solver *solver, const Position *board) {
  Sieve *sieve = find_sieve(solver, board, 0);
  if (sieve != NULL || !sieve_pay_for_counting(board, solver->effort))
    return sieve;
  double n_positions = sieve_count_positions(board);
  sieve = find_sieve(solver, board, n_positions);
  if (sieve != NULL)
    return sieve;
  GQueue *sieves = solver->tables;
  Effort *effort = solver->effort;
  double room = (double)effort->memory_limit - sieve_count_bytes(board, n_positions);
  if (room < 0)
    return NULL;
  while (sieves->length == MAX_SIEVES || (sieves->length > 0 && (double)effort->memory_used > room))
    sieve_free(g_queue_pop_tail(sieves));
  sieve = sieve_new(board, solver->rules.misere, effort);
  if (sieve != NULL)
    g_queue_push_head(sieves, sieve);
  return sieve;
}

/* ---- Winning moves ---- */

/* Visits in order the winning moves that a sieve has proven, among those that leave at most
 * `thickness` rows and columns untouched. Returns FALSE if the visitor stopped it, or if one of
 * those moves is undecided. It goes on past such a move. */
static gboolean each_sieved_win(Solver *solver, const Sieve *sieve, const Position *position,
                                guint64 thickness, MoveVisitor visit, gpointer data) {
  g_auto(Position) after = {0};
  gboolean all_decided = TRUE;
  for (gsize row = 0; row < position->n_heaps && row <= thickness; row++) {
    guint64 length = position->heaps[row], shortest = row == 0 ? 1 : 0;
    for (guint64 left = MIN(length, thickness + 1); left-- > shortest;) {
      if (!effort_watch_clock(solver->effort, 1 + position->n_heaps / 16))
        return FALSE;
      Move move;
      move_set(&move, row, length - left);
      position_copy(&after, position);
      rules_play(&solver->rules, &after, &move);
      Outcome outcome = sieve_outcome(sieve, &after);
      all_decided &= outcome != OUTCOME_UNKNOWN;
      if (outcome == OUTCOME_LOSS && !visit(&move, data))
        return FALSE;
    }
  }
  return all_decided;
}

static gboolean has_formula(const Solver *solver, const Position *position) {
  return !solver->rules.misere && (position->n_heaps <= 2 || position->heaps[2] == 0);
}

/* Two rows are lost just if the first is longer by 1. */
static gboolean visit_two_row_win(const Position *position, MoveVisitor visit, gpointer data) {
  guint64 excess = position->heaps[0] - (position->n_heaps > 1 ? position->heaps[1] : 0);
  Move move;
  move_set(&move, excess == 0 ? 1 : 0, excess == 0 ? 1 : excess - 1);
  return excess == 1 || visit(&move, data);
}

/* Runs the sieve of the whole board, and visits the wins as each_sieved_win does. If the sieve does
 * not finish, it visits those that are proven only if the caller `allows_gaps` between them. */
static gboolean each_win(Solver *solver, const Position *position, gboolean allows_gaps,
                         MoveVisitor visit, gpointer data) {
  if (has_formula(solver, position))
    return visit_two_row_win(position, visit, data);
  Sieve *sieve = obtain_sieve(solver, position);
  if (sieve == NULL)
    return FALSE;
  gboolean is_finished = sieve_run(sieve);
  guint64 whole_board = MAX(position->heaps[0], position->n_heaps);
  return (is_finished || allows_gaps) &&
         each_sieved_win(solver, sieve, position, whole_board, visit, data);
}

static gboolean each_winning_move(Solver *solver, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  return each_win(solver, position, FALSE, visit, data);
}

static void cut_to_hook(const Position *position, guint64 thickness, Position *hook) {
  position_copy(hook, position);
  for (gsize row = thickness; row < hook->n_heaps; row++)
    hook->heaps[row] = MIN(hook->heaps[row], thickness);
}

/* Looks for a winning move in thicker and thicker hooks. `move` is left as it is if none is found.
 * Returns FALSE if the effort or the memory ran out, and so would not suffice for the whole. */
static gboolean find_win_in_hooks(Solver *solver, const Position *position, Move *move) {
  if (has_formula(solver, position) || find_sieve(solver, position, 0) != NULL)
    return TRUE;
  if (!sieve_pay_for_counting(position, solver->effort))
    return FALSE;
  double max_positions = sieve_count_positions(position) / HOOK_RATIO;
  g_auto(Position) hook = {0};
  for (guint64 thickness = 1; move->n_takes == 0; thickness++) {
    cut_to_hook(position, thickness, &hook);
    if (sieve_count_positions(&hook) >= max_positions)
      return TRUE;
    Sieve *sieve = obtain_sieve(solver, &hook);
    if (sieve == NULL)
      return FALSE;
    gboolean is_finished = sieve_run(sieve);
    each_sieved_win(solver, sieve, position, thickness, move_keep_first, move);
    if (!is_finished)
      return FALSE;
  }
  return TRUE;
}

static void each_cheap_win(Solver *solver, const Position *position, MoveVisitor visit,
                           gpointer data) {
  Move move = {0};
  find_win_in_hooks(solver, position, &move);
  if (move.n_takes > 0)
    visit(&move, data);
}

/* Takes the one square that lies outside the most hooks. The hooks in which we found no win stay as
 * they are, so the opponent has none there either, and the board stays as hard as it can. */
static void nibble(const Position *position, Move *move) {
  guint64 best_depth = 0;
  for (gsize row = 0; row < position->n_heaps; row++) {
    guint64 length = position->heaps[row];
    gboolean is_corner = row + 1 == position->n_heaps || position->heaps[row + 1] < length;
    if (is_corner && MIN(row + 1, length) > best_depth) {
      best_depth = MIN(row + 1, length);
      move_set(move, row, 1);
    }
  }
}

static void solve(Solver *solver, const Position *position, Verdict *verdict) {
  Move *move = &verdict->move;
  gboolean all_decided = find_win_in_hooks(solver, position, move) && move->n_takes == 0 &&
                         each_win(solver, position, TRUE, move_keep_first, move);
  if (move->n_takes > 0) {
    verdict->outcome = OUTCOME_WIN;
    return;
  }
  verdict->outcome = all_decided ? OUTCOME_LOSS : OUTCOME_UNKNOWN;
  nibble(position, move);
}

static void explain(Solver *solver, const Position *position, const Verdict *verdict,
                    GString *out) {
  if (has_formula(solver, position))
    text_append(out, "With two rows or one, a position is lost just if row a is longer than row b "
                     "by 1. From any other, a move makes it so.\n");
  else if (verdict->outcome == OUTCOME_UNKNOWN)
    text_append(out, "Chomp has no formula, so the smaller positions must be worked out first.\n");
  else
    g_string_append_printf(
        out,
        "Chomp has no formula. Working up from the end of the game shows that %s move leaves a "
        "lost position.\n",
        verdict->outcome == OUTCOME_WIN ? "a" : "no");
}

const Method method_chomp = {
    .family = &family_chomp,
    .solve = solve,
    .each_winning_move = each_winning_move,
    .each_cheap_win = each_cheap_win,
    .explain = explain,
    .free_tables = free_tables,
};
