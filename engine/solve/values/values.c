#include "solve/values/values.h"

#include "game/families/heap-game.h"
#include "solve/values/sparse-space.h"

#define MOST_AT_ONCE 16384
#define MOST_VALUES G_MAXINT32
#define MOVES_PER_NODE 16

void values_init(Values *values, const Rules *rules, Effort *effort) {
  *values = (Values){.rules = rules, .effort = effort, .next_look = 32};
}

void values_clear(Values *values) {
  g_clear_pointer(&values->kernel, kernel_free);
  sequence_clear(&values->known, values->effort);
}

/* Straight from the definition: for the first heaps, and for games that never split. */
static void extend_plainly(Values *values, guint64 end) {
  Sequence *known = &values->known;
  guint8 reached[VALUE_BOUND + 1] = {0};
  for (gboolean going = TRUE; going && !values->full && known->count < end;) {
    guint64 size = known->count, n_moves = 0;
    guint bits = 0, value = 0;
    for (HeapMove move = {0}; heap_game_next(values->rules, size, &move); n_moves++) {
      guint option = known->at[size - move.take - move.split] ^ known->at[move.split];
      reached[option] = 1;
      bits |= option;
    }
    while (reached[value])
      value++;
    memset(reached, 0, bits + 1);
    values->full = value == VALUE_BOUND;
    if (!values->full)
      known->at[known->count++] = (guint16)value;
    going = effort_spend(values->effort, 1 + n_moves / MOVES_PER_NODE);
  }
}

static void extend(Values *values, guint64 heap) {
  Sequence *known = &values->known;
  guint64 end = MIN(values->next_look, known->count + MIN(known->count / 4 + 64, MOST_AT_ONCE));
  end = (MIN(end - 1, heap) / KERNEL_STEP + 1) * KERNEL_STEP;
  values->full = end > MOST_VALUES || !sequence_reserve(known, end, values->effort);
  if (values->full)
    return;
  if (known->count < KERNEL_START || values->rules->style == MOVES_TAKE) {
    extend_plainly(values, values->rules->style == MOVES_TAKE ? end : MIN(end, KERNEL_START));
    return;
  }
  if (values->kernel == NULL)
    values->kernel = kernel_new(values->rules, values->effort);
  values->full = !kernel_run(values->kernel, known, end);
}

gboolean values_can_prove_period(const Rules *rules) {
  return !rules->squares && !rules->unequal;
}

/* Guy and Smith: with t the largest take, G(n + p) = G(n) for n0 <= n < 2 n0 + p + t proves it for
 * all n >= n0 >= 1. Where nothing splits, t values in a row decide all later ones. */
static gboolean look(Values *values) {
  const Rules *rules = values->rules;
  Sequence *known = &values->known;
  if (!values_can_prove_period(rules) || known->period > 0)
    return TRUE;
  guint64 largest = rules->takes[rules->n_takes - 1].amount;
  if (known->count <= largest + 1)
    return TRUE;
  guint64 from = (known->count - largest) / (rules->style == MOVES_TAKE ? 1 : 2);
  return sequence_find_period(known, from, &values->tried, values->effort);
}

gboolean values_extend_to(Values *values, guint64 heap) {
  Sequence *known = &values->known;
  while (!sequence_covers(known, heap) && effort_spend(values->effort, 1)) {
    if (known->count >= values->next_look) {
      if (!look(values))
        break;
      values->tried = 0;
      values->next_look = known->count + known->count / 4;
    } else if (values->full) {
      break;
    } else {
      extend(values, heap);
      values->effort->reached = MAX(known->count, 1) - 1;
    }
  }
  return sequence_covers(known, heap);
}

void values_find_period(Values *values, guint64 heap) {
  values_extend_to(values, heap);
  /* The last step may have gone further, and the proof must not rest on that. */
  if (heap < values->known.count) {
    values->known.count = heap + 1;
    values->known.period = 0;
  }
  values->tried = 0;
  look(values);
}
