/* The shift of the lost set by a sum X holds each Y such that X + Y is lost. So two sums have the
 * same element exactly when they give the same shift, and the elements are the distinct shifts. */
#include "solve/misere/monoid.h"

#include "solve/misere/lost-set.h"

/* The elements found so far. They are numbered in the order in which they are found, layer by
 * layer, so a new top layer that changes nothing leaves every number as it was. */
typedef struct {
  guint count;
  guint16 set_of_element[BITSET_CAPACITY];
  guint16 element_of_set[BITSET_CAPACITY];
  Bitset seen_sets;
  /* Each element but the identity was found as its parent, an earlier element, times a layer. */
  guint16 parent[BITSET_CAPACITY];
  guint16 layer[BITSET_CAPACITY];
} ElementTable;

static void add_element(ElementTable *table, int set, guint parent, guint layer) {
  guint element = table->count++;
  table->set_of_element[element] = (guint16)set;
  table->element_of_set[set] = (guint16)element;
  bitset_add(&table->seen_sets, (guint)set);
  table->parent[element] = (guint16)parent;
  table->layer[element] = (guint16)layer;
}

/* Shifts the lost set by every sum. Returns FALSE if the tower could not finish. */
static gboolean find_elements(ElementTable *table, Tower *tower, guint16 *layer_elements,
                              Effort *effort) {
  int lost = lost_set_find(tower);
  if (lost == NO_SET)
    return FALSE;
  add_element(table, lost, MONOID_IDENTITY, 0);
  for (guint layer = 0; layer < tower_height(tower); layer++) {
    /* The table grows during this loop, which therefore reaches any number of copies. */
    for (guint element = 0; element < table->count; element++) {
      int set = tower_shift(tower, table->set_of_element[element], layer);
      if (set == NO_SET || !effort_watch_clock(effort, 1))
        return FALSE;
      gboolean is_new = !bitset_contains(&table->seen_sets, (guint)set);
      if (is_new)
        add_element(table, set, element, layer);
      if (element == MONOID_IDENTITY) {
        layer_elements[layer] = table->element_of_set[set];
        if (!is_new)
          break; /* The layer equals a sum of lower ones, so it gives no new products. */
      }
    }
    effort_spend(effort, 1);
  }
  return TRUE;
}

/* Fills in the products and the rivals of the element `a`, and whether it is lost. Returns FALSE if
 * the tower could not finish or the effort ran out. */
static gboolean fill_row(Monoid *monoid, const ElementTable *table, Tower *tower, guint a) {
  guint16 *row = monoid->products + (gsize)a * monoid->order;
  row[MONOID_IDENTITY] = (guint16)a;
  for (guint b = 1; b < monoid->order; b++) {
    /* b is its parent times a layer, and a times that parent is already in the row. */
    guint a_times_parent = row[table->parent[b]];
    int set = tower_shift(tower, table->set_of_element[a_times_parent], table->layer[b]);
    if (set == NO_SET)
      return FALSE;
    row[b] = table->element_of_set[set];
  }
  for (guint b = 0; b < monoid->order; b++)
    if (tower_sets_intersect(tower, table->set_of_element[a], table->set_of_element[b]))
      bitset_add(&monoid->rivals[a], b);
  if (tower_set_contains_empty_sum(tower, table->set_of_element[a]))
    bitset_add(&monoid->lost, a);
  return effort_spend(monoid->effort, monoid->order / 8);
}

/* A new layer can add elements, and can tell apart sums that were alike, but cannot merge any. So
 * if it added none and there are as many as before, they are the same elements. */
static gboolean is_unchanged(const ElementTable *table, const Tower *tower,
                             const Monoid *previous) {
  if (previous == NULL || previous->order != table->count)
    return FALSE;
  guint last_layer_with_new_element = table->layer[table->count - 1];
  return last_layer_with_new_element + 1 < tower_height(tower);
}

Monoid *monoid_from_tower(Tower *tower, Monoid *previous, guint16 *layer_elements, Effort *effort) {
  g_autofree ElementTable *table = g_new0(ElementTable, 1);
  if (!find_elements(table, tower, layer_elements, effort))
    return NULL;
  if (is_unchanged(table, tower, previous))
    return monoid_ref(previous);

  gsize order = table->count;
  gsize bytes = order * order * sizeof(guint16) + order * sizeof(Bitset);
  if (!memory_reserve(&effort->memory, bytes))
    return NULL;
  Monoid *monoid = g_rc_box_new0(Monoid);
  *monoid = (Monoid){.order = table->count,
                     .products = g_new(guint16, order * order),
                     .rivals = g_new0(Bitset, order),
                     .effort = effort,
                     .reserved_bytes = bytes};
  for (guint element = 0; element < order; element++) {
    if (!fill_row(monoid, table, tower, element)) {
      monoid_unref(monoid);
      return NULL;
    }
  }
  return monoid;
}

Monoid *monoid_from_products(guint order, guint16 *products, const guint16 *is_lost,
                             Effort *effort) {
  gsize bytes = (gsize)order * order * sizeof(guint16);
  if (!memory_reserve(&effort->memory, bytes))
    return NULL;
  Monoid *monoid = g_rc_box_new0(Monoid);
  *monoid = (Monoid){.order = order, .effort = effort, .reserved_bytes = bytes};
  monoid->products = products;
  for (guint element = 0; element < order; element++)
    if (is_lost[element] != 0)
      bitset_add(&monoid->lost, element);
  return monoid;
}

Monoid *monoid_ref(Monoid *monoid) {
  return g_rc_box_acquire(monoid);
}

static void monoid_clear(gpointer data) {
  Monoid *monoid = data;
  memory_release(&monoid->effort->memory, monoid->reserved_bytes);
  g_free(monoid->products);
  g_free(monoid->rivals);
}

void monoid_unref(Monoid *monoid) {
  g_rc_box_release_full(monoid, monoid_clear);
}
