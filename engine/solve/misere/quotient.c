/* Heaps without a model become layers of a tower, whose monoid is the candidate. Whenever that
 * changes, every heap is checked again. Only a candidate that all have passed is published. */
#include "solve/misere/quotient.h"

#include "game/families/heap-game.h"
#include "solve/values/values.h"

#define NO_HEAP G_MAXUINT
#define MOVES_PER_NODE 12

typedef struct {
  gboolean is_layer;
  guint16 layer;   /* once the tower is built */
  guint16 element; /* in the candidate, once it has been checked */
  Sum sum;         /* of layer heaps, none larger, that it plays like */
} Heap;

struct Candidate {
  const Rules *rules;
  Effort *effort;
  GArray *heaps;
  Tower *tower;
  Monoid *monoid;
  Models *models;
  guint n_checked;
  guint stale_from;     /* the least heap whose layer is missing or out of date */
  gboolean unsolved;    /* the monoid is not yet that of the tower */
  gboolean only_topped; /* since the monoid was made, the tower has just gained the newest heap */
  gsize bytes;
};

static Heap *heap_at(const Candidate *candidate, guint64 size) {
  return &g_array_index(candidate->heaps, Heap, size);
}

static guint list_hash(gconstpointer data) {
  const List *list = data;
  guint hash = 0;
  for (guint i = 0; i < list->count; i++)
    hash = hash * 1009 + list->at[i] + 1;
  return hash;
}

static gboolean list_equal(gconstpointer a, gconstpointer b) {
  return list_bytes(a) == list_bytes(b) && memcmp(a, b, list_bytes(a)) == 0;
}

/* A heap's options as sums of layers, each once. */
static GPtrArray *spell_options(const Candidate *candidate, guint size) {
  GPtrArray *options = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) seen = g_hash_table_new(list_hash, list_equal);
  for (HeapMove move = {0}; heap_game_next(candidate->rules, size, &move);) {
    const Sum *parts[] = {&heap_at(candidate, size - move.take - move.split)->sum,
                          &heap_at(candidate, move.split)->sum};
    List *sum = g_malloc(sizeof *sum + (parts[0]->count + parts[1]->count) * sizeof *sum->at);
    sum->count = 0;
    for (int part = 0; part < 2; part++)
      for (guint i = 0; i < parts[part]->count; i++)
        sum->at[sum->count++] = heap_at(candidate, parts[part]->heaps[i])->layer;
    if (g_hash_table_contains(seen, sum)) {
      g_free(sum);
    } else {
      g_hash_table_add(seen, sum);
      g_ptr_array_add(options, sum);
    }
    effort_spend(candidate->effort, 2);
  }
  return options;
}

static void restack(Candidate *candidate) {
  guint height = 0;
  for (guint size = 0; size < candidate->stale_from; size++)
    height += heap_at(candidate, size)->is_layer;
  candidate->only_topped = candidate->stale_from + 1 == candidate->heaps->len &&
                           height == tower_height(candidate->tower);
  tower_truncate(candidate->tower, height);
  for (guint size = candidate->stale_from; size < candidate->heaps->len; size++) {
    if (heap_at(candidate, size)->is_layer) {
      heap_at(candidate, size)->layer = (guint16)height++;
      tower_push(candidate->tower, spell_options(candidate, size));
    }
  }
  candidate->stale_from = NO_HEAP;
  candidate->unsolved = TRUE;
}

static gboolean solve(Candidate *candidate) {
  g_autofree guint16 *layers = NULL;
  Monoid *monoid =
      monoid_of_tower(candidate->tower, candidate->only_topped ? candidate->monoid : NULL, &layers,
                      candidate->effort);
  if (monoid == NULL)
    return FALSE;
  if (monoid != candidate->monoid) {
    g_clear_pointer(&candidate->models, models_free);
    candidate->models = models_new(monoid);
    candidate->n_checked = 0;
  }
  g_clear_pointer(&candidate->monoid, monoid_unref);
  candidate->monoid = monoid;
  for (guint size = 0; size < candidate->heaps->len; size++)
    if (heap_at(candidate, size)->is_layer)
      heap_at(candidate, size)->element = layers[heap_at(candidate, size)->layer];
  candidate->unsolved = FALSE;
  return TRUE;
}

static guint element_of_sum(const Candidate *candidate, const Sum *sum) {
  guint element = 0;
  for (guint i = 0; i < sum->count; i++)
    element = monoid_times(candidate->monoid, element, heap_at(candidate, sum->heaps[i])->element);
  return element;
}

/* A layer was built from what its options were then thought to be. It stands for the heap if the
 * heap has all of those, and no option that is a rival. */
static gboolean layer_fits(const Candidate *candidate, guint size, const Bits *options) {
  const Monoid *monoid = candidate->monoid;
  guint16 elements[TOWER_MAX_LAYERS];
  for (guint smaller = 0; smaller < size; smaller++)
    if (heap_at(candidate, smaller)->is_layer)
      elements[heap_at(candidate, smaller)->layer] = heap_at(candidate, smaller)->element;
  const GPtrArray *sums = tower_options(candidate->tower, heap_at(candidate, size)->layer);
  for (guint i = 0; i < sums->len; i++) {
    const List *sum = sums->pdata[i];
    guint element = 0;
    for (guint term = 0; term < sum->count; term++)
      element = monoid_times(monoid, element, elements[sum->at[term]]);
    if (!bits_has(options, element))
      return FALSE;
  }
  return !bits_meet(options, &monoid->rivals[heap_at(candidate, size)->element], monoid->order);
}

/* Checks the next heap. FALSE if the tower must be rebuilt before any other can be. After a small
 * fault it carries on, so that one rebuilding mends many. */
static gboolean check_next(Candidate *candidate) {
  const Monoid *monoid = candidate->monoid;
  guint size = candidate->n_checked, n_moves = 0, element = 0;
  Heap *heap = heap_at(candidate, size);
  Bits options = {0};
  for (HeapMove move = {0}; heap_game_next(candidate->rules, size, &move); n_moves++)
    bits_add(&options,
             monoid_times(monoid, heap_at(candidate, size - move.take - move.split)->element,
                          heap_at(candidate, move.split)->element));
  effort_spend(candidate->effort, 2 + (n_moves + monoid->order) / MOVES_PER_NODE);

  if (!heap->is_layer) {
    const Sum *model =
        n_moves == 0 ? &(Sum){0} : models_find(candidate->models, &options, &element);
    heap->element = (guint16)(model != NULL ? element : element_of_sum(candidate, &heap->sum));
    heap->is_layer = model == NULL;
    heap->sum = model != NULL ? *model : (Sum){1, {size}};
    if (model == NULL)
      candidate->stale_from = MIN(candidate->stale_from, size);
    if (model == NULL && (size + 1 == candidate->heaps->len ||
                          bits_meet(&options, &monoid->rivals[heap->element], monoid->order)))
      return FALSE;
  } else if (candidate->stale_from == NO_HEAP && !layer_fits(candidate, size, &options)) {
    candidate->stale_from = size;
    return FALSE;
  }
  if (heap->is_layer)
    models_add(candidate->models, size, heap->element, &options);
  candidate->n_checked++;
  return TRUE;
}

/* The periodicity theorem has the form of Guy and Smith's, but needs the quotient for heaps up to
 * 2 n0 + 2 p + t itself: one more than theirs. */
static void seek_period(Quotient *quotient) {
  const Rules *rules = quotient->candidate->rules;
  guint64 count = quotient->elements.count, tried = 0;
  if (!values_can_prove_period(rules) || count <= rules->takes[rules->n_takes - 1].amount + 2U)
    return;
  Effort unlimited = {0};
  effort_begin(&unlimited, EFFORT_UNLIMITED, EFFORT_UNLIMITED);
  guint64 from = (count - 1 - rules->takes[rules->n_takes - 1].amount) / 2;
  sequence_find_period(&quotient->elements, from, &tried, &unlimited);
}

/* Publishes the candidate, and makes room for one more heap. */
static gboolean publish(Quotient *quotient) {
  Candidate *candidate = quotient->candidate;
  Sequence *elements = &quotient->elements;
  guint count = candidate->heaps->len;
  if (!sequence_reserve(elements, (count / 1024 + 1) * 1024, candidate->effort) ||
      !effort_reserve_memory(candidate->effort, 2 * sizeof(Heap)))
    return FALSE;
  candidate->bytes += 2 * sizeof(Heap);
  if (quotient->monoid != candidate->monoid) {
    g_clear_pointer(&quotient->monoid, monoid_unref);
    quotient->monoid = monoid_ref(candidate->monoid);
    elements->count = 0;
  }
  for (; elements->count < count; elements->count++)
    elements->at[elements->count] = heap_at(candidate, elements->count)->element;
  candidate->effort->reached = count - 1;
  if (count < 4096 || count % (1U << (g_bit_storage(count) - 5)) == 0)
    seek_period(quotient);
  g_array_set_size(candidate->heaps, count + 1);
  return TRUE;
}

gboolean quotient_extend_to(Quotient *quotient, guint64 heap) {
  Candidate *candidate = quotient->candidate;
  Effort *effort = candidate->effort;
  while (!sequence_covers(&quotient->elements, heap) && !quotient->stuck &&
         effort_spend(effort, 1)) {
    gboolean all_checked = candidate->n_checked == candidate->heaps->len;
    if (candidate->unsolved)
      quotient->stuck = !solve(candidate) && effort->status == EFFORT_RUNNING;
    else if (all_checked && candidate->stale_from == NO_HEAP)
      quotient->stuck = !publish(quotient);
    else if (all_checked || !check_next(candidate))
      restack(candidate);
    quotient->stuck |= tower_is_stuck(candidate->tower);
  }
  return sequence_covers(&quotient->elements, heap);
}

guint quotient_element(const Quotient *quotient, const Position *position) {
  guint element = 0;
  for (gsize i = 0; i < position->n_heaps; i++)
    element = monoid_times(quotient->monoid, element,
                           sequence_get(&quotient->elements, position->heaps[i]));
  return element;
}

void quotient_init(Quotient *quotient, const Rules *rules, Effort *effort) {
  *quotient = (Quotient){.candidate = g_new(Candidate, 1)};
  *quotient->candidate = (Candidate){.rules = rules,
                                     .effort = effort,
                                     .heaps = g_array_new(FALSE, TRUE, sizeof(Heap)),
                                     .tower = tower_new(effort),
                                     .stale_from = NO_HEAP,
                                     .unsolved = TRUE};
  g_array_set_size(quotient->candidate->heaps, 1);
}

void quotient_clear(Quotient *quotient) {
  Candidate *candidate = quotient->candidate;
  g_clear_pointer(&quotient->monoid, monoid_unref);
  sequence_clear(&quotient->elements, candidate->effort);
  g_clear_pointer(&candidate->models, models_free);
  g_clear_pointer(&candidate->monoid, monoid_unref);
  tower_free(candidate->tower);
  effort_release_memory(candidate->effort, candidate->bytes);
  g_array_unref(candidate->heaps);
  g_free(candidate);
}
