#include "solve/misere/monoid.h"

/* Elements are numbered layer by layer, so a layer that adds none renumbers none. */
typedef struct {
  guint order;
  guint16 node[BITS_LIMIT], element[BITS_LIMIT]; /* each other's inverse */
  guint16 parent[BITS_LIMIT], layer[BITS_LIMIT]; /* it is its parent plus that layer's game */
  Bits seen;
} Census;

static gboolean take_census(Census *census, Tower *tower, guint16 *layers, Effort *effort) {
  int lost = tower_solve(tower);
  if (lost == NO_NODE)
    return FALSE;
  census->node[census->order++] = (guint16)lost;
  bits_add(&census->seen, (guint)lost);
  for (guint layer = 0; layer < tower_height(tower); layer++) {
    for (guint element = 0; element < census->order; element++) {
      int node = tower_shift(tower, census->node[element], layer);
      if (node == NO_NODE)
        return FALSE;
      gboolean is_new = !bits_has(&census->seen, (guint)node);
      if (is_new) {
        bits_add(&census->seen, (guint)node);
        census->element[node] = (guint16)census->order;
        census->node[census->order] = (guint16)node;
        census->parent[census->order] = (guint16)element;
        census->layer[census->order++] = (guint16)layer;
      }
      if (element == 0)
        layers[layer] = census->element[node];
      if (element == 0 && !is_new)
        break;
    }
    effort_spend(effort, 1);
  }
  return TRUE;
}

static gboolean fill_row(Monoid *monoid, const Census *census, Tower *tower, guint a) {
  guint16 *row = monoid->products + (gsize)a * monoid->order;
  row[0] = (guint16)a;
  for (guint b = 1; b < monoid->order; b++) {
    int node = tower_shift(tower, census->node[row[census->parent[b]]], census->layer[b]);
    if (node == NO_NODE)
      return FALSE;
    row[b] = census->element[node];
  }
  for (guint b = 0; b < monoid->order; b++)
    if (tower_nodes_meet(tower, census->node[a], census->node[b]))
      bits_add(&monoid->rivals[a], b);
  if (tower_holds_empty_sum(tower, census->node[a]))
    bits_add(&monoid->lost, a);
  return effort_spend(monoid->effort, monoid->order / 8);
}

/* If the lower layers alone give as many elements as before, they give the same ones. */
static gboolean is_unchanged(const Census *census, const Tower *tower, const Monoid *smaller) {
  return smaller != NULL && smaller->order == census->order &&
         census->layer[census->order - 1] + 1U < tower_height(tower);
}

Monoid *monoid_of_tower(Tower *tower, Monoid *smaller, guint16 **layers, Effort *effort) {
  g_autofree Census *census = g_new0(Census, 1);
  *layers = g_new(guint16, tower_height(tower) + 1);
  if (!take_census(census, tower, *layers, effort))
    return NULL;
  if (is_unchanged(census, tower, smaller))
    return monoid_ref(smaller);
  gsize order = census->order, bytes = order * (order * sizeof(guint16) + sizeof(Bits));
  if (!effort_reserve_memory(effort, bytes))
    return NULL;
  Monoid *monoid = g_rc_box_new0(Monoid);
  *monoid = (Monoid){.order = census->order,
                     .products = g_new(guint16, order * order),
                     .rivals = g_new0(Bits, order),
                     .effort = effort,
                     .bytes = bytes};
  for (guint a = 0; monoid != NULL && a < order; a++)
    if (!fill_row(monoid, census, tower, a))
      g_clear_pointer(&monoid, monoid_unref);
  return monoid;
}

Monoid *monoid_ref(Monoid *monoid) {
  return g_rc_box_acquire(monoid);
}

static void monoid_clear(gpointer data) {
  Monoid *monoid = data;
  effort_release_memory(monoid->effort, monoid->bytes);
  g_free(monoid->products);
  g_free(monoid->rivals);
}

void monoid_unref(Monoid *monoid) {
  g_rc_box_release_full(monoid, monoid_clear);
}
