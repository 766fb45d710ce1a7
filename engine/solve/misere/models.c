#include "solve/misere/models.h"

/* How many compounds, which are sums of two or more heaps, are kept for each element. Keeping too
 * few is safe: a heap for which no model is found just costs a layer. */
#define MAX_COMPOUNDS_PER_ELEMENT 3

typedef struct {
  HeapSum sum;
  NumberList *options; /* The elements of the sum's options. */
} Model;

struct Models {
  const Monoid *monoid;
  GArray **by_element; /* An array of Model for each element. */
};

static void model_clear(gpointer data) {
  g_free(((Model *)data)->options);
}

/* Stores the sum if it is worth keeping, and returns whether it was. The fewer options a sum has,
 * the more heaps it is a model of. So a sum is useless if it has all the options of a stored one,
 * and when there is no room, the compound with the most options is dropped. */
static gboolean store_if_useful(Models *models, guint element, const HeapSum *sum,
                                const Bitset *options) {
  GArray *stored = models->by_element[element];
  guint n_compounds = 0, worst_index = 0, worst_n_options = 0;
  for (guint i = 0; i < stored->len; i++) {
    const Model *model = &g_array_index(stored, Model, i);
    /* The empty sum makes no other useless, because models_find asks more of it. */
    if (model->sum.count > 0 && bitset_contains_list(options, model->options))
      return FALSE;
    if (model->sum.count <= 1)
      continue;
    n_compounds++;
    if (model->options->count > worst_n_options) {
      worst_index = i;
      worst_n_options = model->options->count;
    }
  }
  Model model = {*sum, bitset_to_list(options, models->monoid->order)};
  if (sum->count > 1 && n_compounds == MAX_COMPOUNDS_PER_ELEMENT) {
    if (model.options->count >= worst_n_options) {
      model_clear(&model);
      return FALSE;
    }
    g_array_remove_index(stored, worst_index);
  }
  g_array_append_val(stored, model);
  return TRUE;
}

Models *models_new(const Monoid *monoid) {
  Models *models = g_new(Models, 1);
  *models = (Models){monoid, g_new(GArray *, monoid->order)};
  for (guint element = 0; element < monoid->order; element++) {
    models->by_element[element] = g_array_new(FALSE, FALSE, sizeof(Model));
    g_array_set_clear_func(models->by_element[element], model_clear);
  }
  store_if_useful(models, MONOID_IDENTITY, &(HeapSum){0}, &(Bitset){0});
  return models;
}

void models_free(Models *models) {
  for (guint element = 0; element < models->monoid->order; element++)
    g_array_unref(models->by_element[element]);
  g_free(models->by_element);
  g_free(models);
}

/* No heap in the sum is larger than `heap`, so its copies are at the end. */
static guint count_copies(const HeapSum *sum, guint32 heap) {
  guint copies = 0;
  while (copies < sum->count && sum->heaps[sum->count - 1 - copies] == heap)
    copies++;
  return copies;
}

/* Adds to `products` each of the elements times `factor`. */
static void add_products(const Monoid *monoid, guint factor, const NumberList *elements,
                         Bitset *products) {
  for (guint i = 0; i < elements->count; i++)
    bitset_add(products, monoid_multiply(monoid, factor, elements->items[i]));
}

void models_add_heap(Models *models, guint32 heap, guint element, const Bitset *options) {
  const Monoid *monoid = models->monoid;
  g_autofree NumberList *heap_options = bitset_to_list(options, monoid->order);
  /* Each round adds one more copy of the heap to the sums that the round before has stored. */
  gboolean stored_any = TRUE;
  for (guint copies = 0; stored_any && copies < HEAP_SUM_MAX_HEAPS; copies++) {
    stored_any = FALSE;
    if (!effort_watch_clock(monoid->effort, monoid->order))
      return;
    for (guint base_element = 0; base_element < monoid->order; base_element++) {
      for (guint i = 0; i < models->by_element[base_element]->len; i++) {
        const Model *base = &g_array_index(models->by_element[base_element], Model, i);
        if (count_copies(&base->sum, heap) != copies || base->sum.count == HEAP_SUM_MAX_HEAPS)
          continue;
        HeapSum sum = base->sum;
        sum.heaps[sum.count++] = heap;
        /* A move in the new sum is either a move in the base or a move in the heap. */
        Bitset sum_options = {0};
        add_products(monoid, element, base->options, &sum_options);
        add_products(monoid, base_element, heap_options, &sum_options);
        /* Storing may move or free `base`, so the cost is computed first. */
        guint64 cost = 2 + (base->options->count + heap_options->count) / 16;
        if (store_if_useful(models, monoid_multiply(monoid, base_element, element), &sum,
                            &sum_options))
          stored_any = TRUE;
        /* Only the clock or a stop ends this early. If a node limit could, the models, and with
         * them the tower, would depend on how the work was divided into turns. */
        if (!effort_spend(monoid->effort, cost) && effort_is_interrupted(monoid->effort))
          return;
      }
    }
  }
}

/* Whether a heap with these options can win wherever a move in the model does. */
static gboolean has_options_of(const Monoid *monoid, const Bitset *options, const Model *model) {
  /* The empty sum is won without a move, so a heap that plays like it needs a move that wins. */
  if (model->sum.count == 0)
    return bitset_intersects(options, &monoid->lost, monoid->order);
  return bitset_contains_list(options, model->options);
}

const HeapSum *models_find(const Models *models, const Bitset *options, guint *element) {
  const Monoid *monoid = models->monoid;
  for (guint tried = 0; tried < monoid->order; tried++) {
    if (monoid_has_rival(monoid, tried, options))
      continue;
    const GArray *stored = models->by_element[tried];
    for (guint i = 0; i < stored->len; i++) {
      const Model *model = &g_array_index(stored, Model, i);
      if (has_options_of(monoid, options, model)) {
        *element = tried;
        return &model->sum;
      }
    }
  }
  return NULL;
}
