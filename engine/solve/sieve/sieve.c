#include "solve/sieve/sieve.h"

#include <math.h>

#define MAX_LAYER (G_MAXUINT16 - 1)

SieveSize sieve_measure(const Sieve *plan) {
  SieveSize size = plan->shape->measure(plan);
  size.bytes += sizeof(Sieve) + (plan->has_values ? size.n_positions * sizeof(guint16) : 0);
  return size;
}

Sieve *sieve_new(const Sieve *plan) {
  g_assert(!plan->has_values || !plan->rules->misere);
  SieveSize size = sieve_measure(plan);
  MemoryAccount *memory = &plan->effort->memory;
  if (size.bytes > (double)memory->limit || !memory_reserve(memory, (gsize)size.bytes))
    return NULL;
  Sieve *sieve = g_new(Sieve, 1);
  *sieve = (Sieve){plan->shape,
                   plan->rules,
                   plan->effort,
                   plan->has_values,
                   .size = size,
                   .reserved_bytes = (gsize)size.bytes,
                   .n_positions = (guint64)size.n_positions};
  position_copy(&sieve->bounds, &plan->bounds);
  if (sieve->has_values)
    sieve->values = g_try_new0(guint16, sieve->n_positions);
  if ((sieve->has_values && sieve->values == NULL) || !sieve->shape->start(sieve))
    g_clear_pointer(&sieve, sieve_free);
  return sieve;
}

void sieve_free(Sieve *sieve) {
  memory_release(&sieve->effort->memory, sieve->reserved_bytes);
  g_clear_pointer(&sieve->state, sieve->shape->free_state);
  position_clear(&sieve->bounds);
  g_free(sieve->values);
  g_free(sieve);
}

double sieve_work_left(const Sieve *sieve, const Position *position) {
  guint64 number = sieve->shape->number(sieve, position);
  if (number == NOT_INSIDE)
    return INFINITY;
  if (sieve->has_values)
    return sieve->values[number] > 0 ? 0 : sieve->size.nodes;
  guint64 n_left = number + 1 - MIN(sieve->n_passed, number + 1);
  return sieve->size.nodes * (double)n_left / (double)sieve->n_positions;
}

static gboolean pass(Sieve *sieve, guint64 number) {
  return number < sieve->n_passed || sieve->shape->run(sieve, number);
}

/* Whether every position has its value, or its outcome if that is all that the sieve is for. */
static gboolean is_finished(const Sieve *sieve) {
  return sieve->n_passed == sieve->n_positions && !sieve->has_found;
}

static gboolean go_to_layer(Sieve *sieve, guint64 layer) {
  while (sieve->layer < layer) {
    if (!pass(sieve, sieve->n_positions - 1))
      return FALSE;
    if (is_finished(sieve))
      return TRUE;
    if (sieve->layer == MAX_LAYER || !effort_spend(sieve->effort, 1 + sieve->n_positions / 8192))
      return FALSE;
    sieve->layer++;
    sieve->n_passed = 0;
    sieve->has_found = FALSE;
    if (sieve->shape->restart != NULL)
      sieve->shape->restart(sieve);
  }
  return TRUE;
}

gboolean sieve_run(Sieve *sieve, const Position *position, guint64 value) {
  guint64 number = sieve->shape->number(sieve, position);
  g_assert(number != NOT_INSIDE && (sieve->has_values || value == 0));
  return go_to_layer(sieve, value) && (sieve->layer > value || pass(sieve, number));
}

gboolean sieve_find_value(Sieve *sieve, const Position *position, guint64 *value) {
  guint64 number = sieve->shape->number(sieve, position);
  g_assert(number != NOT_INSIDE);
  for (guint layer = sieve->layer; sieve->values[number] == 0; layer++) {
    if (!go_to_layer(sieve, layer) || !pass(sieve, number))
      return FALSE;
    g_assert(sieve->values[number] > 0 || !is_finished(sieve));
  }
  *value = sieve->values[number] - 1U;
  return TRUE;
}

gboolean sieve_finish(Sieve *sieve) {
  return go_to_layer(sieve, G_MAXUINT64);
}

gboolean sieve_has_value(const Sieve *sieve, const Position *position, guint64 value) {
  if (!sieve->has_values)
    return sieve_outcome(sieve, position) == OUTCOME_LOSS;
  guint64 number = sieve->shape->number(sieve, position);
  return number != NOT_INSIDE && sieve->values[number] > 0 && sieve->values[number] - 1U == value;
}

Outcome sieve_outcome(const Sieve *sieve, const Position *position) {
  guint64 number = sieve->shape->number(sieve, position);
  return number != NOT_INSIDE ? sieve->shape->outcome(sieve, number) : OUTCOME_UNKNOWN;
}
