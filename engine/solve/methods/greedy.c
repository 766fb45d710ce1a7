/* Greedy Nim is lost exactly when the number of largest heaps is even (Albert and Nowakowski). From
 * an even number, every move leaves an odd number. From three or more, every move leaves an even
 * number. A single largest heap either joins the next largest or goes below them.
 *
 * Misère play differs only once no heap is above 1, when an odd number of heaps is lost. Whoever
 * lowers the last larger heap chooses that number, so the rest of the argument stands. */
#include "solve/methods/method.h"

/* The heaps of one size. */
typedef struct {
  guint64 size;
  gsize count;
} Tier;

/* Returns the largest heaps among those of at most this size. */
static Tier top_tier(const Position *position, guint64 at_most) {
  Tier tier = {0};
  for (gsize i = 0; i < position->n_heaps; i++) {
    guint64 size = position->heaps[i];
    if (size > tier.size && size <= at_most)
      tier = (Tier){size, 0};
    tier.count += size == tier.size;
  }
  return tier;
}

static gboolean is_misere_ending(const Rules *rules, Tier top) {
  return rules->misere && top.size == 1;
}

static gboolean is_lost(const Rules *rules, Tier top) {
  return top.count % 2 == (is_misere_ending(rules, top) ? 1 : 0);
}

/* The winning moves leave from `least` to `most` of a largest heap. */
typedef struct {
  guint64 least, most;
} Remainders;

static Remainders winning_remainders(const Rules *rules, const Position *position, Tier top) {
  if (top.count > 1)
    return (Remainders){0, top.size - 1};
  Tier next = top_tier(position, top.size - 1);
  if (next.size == 0)
    return rules->misere ? (Remainders){1, 1} : (Remainders){0, 0};
  return is_lost(rules, next) ? (Remainders){0, next.size - 1} : (Remainders){next.size, next.size};
}

static gboolean each_winning_move(Theory *theory, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  Tier top = top_tier(position, G_MAXUINT64);
  if (is_lost(&theory->rules, top))
    return TRUE;
  Remainders left = winning_remainders(&theory->rules, position, top);
  for (gsize heap = 0; heap < position->n_heaps; heap++) {
    for (guint64 i = 0; position->heaps[heap] == top.size && i <= left.most - left.least; i++) {
      Move move;
      move_set(&move, heap, top.size - left.most + i);
      if (!visit(&move, data))
        return FALSE;
    }
  }
  return TRUE;
}

static void explain(Theory *theory, const Position *position, G_GNUC_UNUSED const Verdict *verdict,
                    GString *out) {
  Tier top = top_tier(position, G_MAXUINT64);
  if (is_misere_ending(&theory->rules, top))
    text_append(out, "No heap is above 1, so whoever leaves an odd number of them wins.\n");
  else if (theory->rules.misere)
    text_append(out, "Whoever leaves an even number of largest heaps wins, but an odd number once "
                     "no heap is above 1.\n");
  else
    text_append(out, "Whoever leaves an even number of largest heaps, or nothing, wins.\n");
  g_string_append_printf(out, "The largest size is %" G_GUINT64_FORMAT ", and %zu %s it.\n",
                         top.size, top.count, top.count == 1 ? "heap has" : "heaps have");
}

static gboolean applies_to(const Rules *rules) {
  return rules->family == &family_greedy;
}

const Method method_greedy = {
    .applies_to = applies_to,
    .has_formula = method_always_has_formula,
    .each_winning_move = each_winning_move,
    .explain = explain,
};
