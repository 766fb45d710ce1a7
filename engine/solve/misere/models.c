#include "solve/misere/models.h"

/* Keeping too few is safe: a heap without a model just costs a layer. */
#define KEPT_PER_ELEMENT 3

typedef struct {
  Sum sum;
  List *options;
} Model;

struct Models {
  const Monoid *monoid;
  GArray **by_element; /* of Model */
};

static void model_clear(gpointer data) {
  g_free(((Model *)data)->options);
}

/* Takes the model, unless a kept one has no other options. A single heap is always worth keeping.
 */
static gboolean offer(Models *models, guint element, const Sum *sum, const Bits *options) {
  GArray *kept = models->by_element[element];
  guint worst = 0, worst_count = 0, n_sums = 0;
  for (guint i = 0; i < kept->len; i++) {
    const Model *model = &g_array_index(kept, Model, i);
    if (model->sum.count > 0 && bits_has_all(options, model->options))
      return FALSE;
    n_sums += model->sum.count > 1;
    if (model->sum.count > 1 && model->options->count > worst_count) {
      worst = i;
      worst_count = model->options->count;
    }
  }
  Model model = {*sum, bits_to_list(options, models->monoid->order)};
  if (sum->count > 1 && n_sums == KEPT_PER_ELEMENT) {
    if (model.options->count >= worst_count) {
      model_clear(&model);
      return FALSE;
    }
    g_array_remove_index(kept, worst);
  }
  g_array_append_val(kept, model);
  return TRUE;
}

Models *models_new(const Monoid *monoid) {
  Models *models = g_new(Models, 1);
  *models = (Models){monoid, g_new(GArray *, monoid->order)};
  for (guint element = 0; element < monoid->order; element++) {
    models->by_element[element] = g_array_new(FALSE, FALSE, sizeof(Model));
    g_array_set_clear_func(models->by_element[element], model_clear);
  }
  offer(models, 0, &(Sum){0}, &(Bits){0});
  return models;
}

void models_free(Models *models) {
  for (guint element = 0; element < models->monoid->order; element++)
    g_array_unref(models->by_element[element]);
  g_free(models->by_element);
  g_free(models);
}

void models_add(Models *models, guint32 heap, guint element, const Bits *options) {
  const Monoid *monoid = models->monoid;
  g_autofree List *own = bits_to_list(options, monoid->order);
  /* Round r extends the sums that have r copies of the heap. */
  gboolean grew = TRUE;
  for (guint copies = 0; grew && copies < SUM_MOST_HEAPS; copies++) {
    grew = FALSE;
    for (guint base = 0; base < monoid->order; base++) {
      for (guint i = 0; i < models->by_element[base]->len; i++) {
        const Model *model = &g_array_index(models->by_element[base], Model, i);
        Sum sum = model->sum;
        guint has = 0;
        while (has < sum.count && sum.heaps[sum.count - 1 - has] == heap)
          has++;
        if (has != copies || sum.count == SUM_MOST_HEAPS)
          continue;
        Bits together = {0};
        for (guint j = 0; j < model->options->count; j++)
          bits_add(&together, monoid_times(monoid, element, model->options->at[j]));
        for (guint j = 0; j < own->count; j++)
          bits_add(&together, monoid_times(monoid, base, own->at[j]));
        guint64 cost = 2 + (model->options->count + own->count) / 16;
        sum.heaps[sum.count++] = heap;
        grew |= offer(models, monoid_times(monoid, base, element), &sum, &together);
        /* Models depend on no budget, so that the result does not, but they yield to the clock. */
        if (!effort_spend(monoid->effort, cost) && monoid->effort->status != EFFORT_OUT_OF_NODES)
          return;
      }
    }
  }
}

const Sum *models_find(const Models *models, const Bits *options, guint *element) {
  const Monoid *monoid = models->monoid;
  for (*element = 0; *element < monoid->order; ++*element) {
    const GArray *kept = models->by_element[*element];
    if (bits_meet(options, &monoid->rivals[*element], monoid->order))
      continue;
    for (guint i = 0; i < kept->len; i++) {
      const Model *model = &g_array_index(kept, Model, i);
      /* The empty sum is won without a move, so a heap like it needs a move that wins. */
      if (model->sum.count > 0 ? bits_has_all(options, model->options)
                               : bits_meet(options, &monoid->lost, monoid->order))
        return &model->sum;
    }
  }
  return NULL;
}
