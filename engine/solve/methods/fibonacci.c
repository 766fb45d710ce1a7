/* Fibonacci Nim (Whinihan, 1963), in which a move takes at most twice what the last move took. The
 * side to move wins exactly when it may take the smallest term of the heap's Zeckendorf form. */
#include "solve/methods/method.h"
#include "solve/methods/zeckendorf.h"

/* Misère play is normal play for all but the last object, which the loser is left to take. */
static guint64 normal_play_size(const Theory *theory, const Position *position) {
  return position->heaps[0] - (theory->rules.misere ? 1 : 0);
}

/* A move wins if it takes the smallest few terms, and the opponent may not take the next one. From
 * 20 = 13 + 5 + 2, taking 2 wins because 5 > 2 * 2, but taking 7 does not, because 13 <= 2 * 7. */
static gboolean each_winning_move(Theory *theory, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  Term terms[ZECKENDORF_MAX_TERMS];
  guint count = zeckendorf_terms(normal_play_size(theory, position), terms);
  guint64 take = 0;
  for (guint i = 0; i < count; i++) {
    take += terms[i].value;
    if (take > position->limit)
      break;
    /* The second test is 2 * take < the next term, written so that it cannot overflow. */
    gboolean wins = i + 1 == count || take <= (terms[i + 1].value - 1) / 2;
    Move move;
    move_set(&move, 0, take);
    if (wins && !visit(&move, data))
      return FALSE;
  }
  return TRUE;
}

static void explain(Theory *theory, const Position *position, const Verdict *verdict,
                    GString *out) {
  Term terms[ZECKENDORF_MAX_TERMS];
  guint count = zeckendorf_terms(normal_play_size(theory, position), terms);
  if (theory->rules.misere)
    text_append(out, "In misere play the fight is for all but the last object.\n");
  if (count == 0)
    return;
  g_string_append_printf(
      out, "As a sum of Fibonacci numbers that are not neighbours, %" G_GUINT64_FORMAT " =",
      normal_play_size(theory, position));
  for (guint i = count; i-- > 0;)
    g_string_append_printf(out, " %" G_GUINT64_FORMAT "%s", terms[i].value, i > 0 ? " +" : ".\n");
  g_string_append_printf(out,
                         "Whoever may take the smallest term wins, and with a limit of "
                         "%" G_GUINT64_FORMAT " the side to move %s.\n",
                         position->limit, verdict->outcome == OUTCOME_WIN ? "may" : "may not");
}

static gboolean applies_to(const Rules *rules) {
  return rules->family == &family_fibonacci;
}

const Method method_fibonacci = {
    .applies_to = applies_to,
    .has_formula = method_always_has_formula,
    .each_winning_move = each_winning_move,
    .explain = explain,
};
