/* Fibonacci Nim (Whinihan, 1963). Misère play is normal play for all but the last object. */
#include "solve/method.h"
#include "solve/methods/zeckendorf.h"

static guint64 contested(const Solver *solver, const Position *position) {
  return position->heaps[0] - (solver->rules.misere ? 1 : 0);
}

/* A winning move takes the smallest terms, if the opponent cannot then take the next. */
static gboolean each_winning(Solver *solver, const Position *position, MoveVisitor visit,
                             gpointer data) {
  Term terms[ZECKENDORF_MOST_TERMS];
  guint count = zeckendorf_terms(contested(solver, position), terms);
  guint64 take = 0;
  for (guint i = 0; i < count && (take += terms[i].value) <= position->limit; i++) {
    Move move;
    move_set(&move, 0, take);
    if ((i + 1 == count || (terms[i + 1].value - 1) / 2 >= take) && !visit(&move, data))
      break;
  }
  return TRUE;
}

static void explain(Solver *solver, const Position *position, const Verdict *verdict,
                    GString *out) {
  Term terms[ZECKENDORF_MOST_TERMS];
  guint count = zeckendorf_terms(contested(solver, position), terms);
  if (solver->rules.misere)
    text_append(out, "In misere play the fight is for all but the last object.\n");
  if (count == 0)
    return;
  g_string_append_printf(
      out, "As a sum of Fibonacci numbers that are not neighbours, %" G_GUINT64_FORMAT " =",
      contested(solver, position));
  for (guint i = count; i-- > 0;)
    g_string_append_printf(out, " %" G_GUINT64_FORMAT "%s", terms[i].value, i > 0 ? " +" : ".\n");
  g_string_append_printf(out,
                         "Whoever may take the smallest term wins, and with a limit of "
                         "%" G_GUINT64_FORMAT " the side to move %s.\n",
                         position->limit, verdict->outcome == OUTCOME_WIN ? "may" : "may not");
}

const Method method_fibonacci = {
    .family = &family_fibonacci,
    .solve = method_solve_by_listing,
    .each_winning = each_winning,
    .explain = explain,
};
