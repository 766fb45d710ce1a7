#include "solve/sieve/shelf.h"

#define MAX_SIEVES 5
/* The large sieve is begun at this miss, unless it is this many times as large as the position's.
 */
#define MISSES_BEFORE_GROWING 3
#define MAX_GROWTH 1000
/* About how many layers' work the value of a position takes. */
#define TYPICAL_LAYERS 8
#define MAX_MEASURED_OBJECTS (1 << 18)

void shelf_clear(Shelf *shelf) {
  g_queue_clear_full(&shelf->sieves, (GDestroyNotify)sieve_free);
  position_clear(&shelf->plan.bounds);
  position_clear(&shelf->hull);
}

static Sieve *find_soonest(Shelf *shelf, const Position *position, double max_work) {
  GList *best = NULL;
  for (GList *link = shelf->sieves.tail; link != NULL; link = link->prev) {
    double work = sieve_work_left(link->data, position);
    if (work <= max_work) {
      best = link;
      max_work = work;
    }
  }
  if (best == NULL)
    return NULL;
  g_queue_unlink(&shelf->sieves, best);
  g_queue_push_head_link(&shelf->sieves, best);
  return best->data;
}

Sieve *shelf_find(Shelf *shelf, const Position *position) {
  return find_soonest(shelf, position, 0);
}

Outcome shelf_outcome(const Shelf *shelf, const Position *position) {
  Outcome outcome = OUTCOME_UNKNOWN;
  for (GList *link = shelf->sieves.head; link != NULL && outcome == OUTCOME_UNKNOWN;
       link = link->next)
    outcome = sieve_outcome(link->data, position);
  return outcome;
}

gboolean shelf_measure(Shelf *shelf, const Position *position, SieveSize *size) {
  Sieve *plan = &shelf->plan;
  if (!effort_spend(plan->effort, 1 + position->n_heaps / 16))
    return FALSE;
  if (plan->shape->outline != NULL)
    plan->shape->outline(plan->rules, position, &plan->bounds);
  else
    position_copy(&plan->bounds, position);
  *size = sieve_measure(plan);
  double n_objects = position_count_objects(&plan->bounds);
  return effort_spend(plan->effort,
                      n_objects <= MAX_MEASURED_OBJECTS ? (guint64)n_objects / 16 : 0);
}

static void drop(Shelf *shelf, Sieve *sieve) {
  g_queue_remove(&shelf->sieves, sieve);
  if (sieve == shelf->growing)
    shelf->growing = NULL;
  sieve_free(sieve);
}

/* Drops the sieves that were used least lately, and the growing one last, until there is room. */
static Sieve *add(Shelf *shelf, const Sieve *plan, SieveSize size) {
  const MemoryAccount *memory = &plan->effort->memory;
  double room = (double)memory->limit - size.bytes;
  if (room < 0)
    return NULL;
  GQueue *sieves = &shelf->sieves;
  while (sieves->length == MAX_SIEVES || (sieves->length > 0 && (double)memory->used > room)) {
    gboolean spares_last = sieves->tail->data == shelf->growing && sieves->length > 1;
    drop(shelf, spares_last ? sieves->tail->prev->data : sieves->tail->data);
  }
  Sieve *sieve = sieve_new(plan);
  if (sieve != NULL)
    g_queue_push_head(sieves, sieve);
  return sieve;
}

/* Makes the hull hold the plan's bounds too. Returns whether it has changed. */
static gboolean widen_hull(Shelf *shelf) {
  const Position *bounds = &shelf->plan.bounds;
  Position *hull = &shelf->hull;
  if (hull->n_heaps != bounds->n_heaps && !shelf->plan.shape->ignores_empty_end)
    position_reset(hull);
  guint64 old_size = hull->n_heaps > 0 ? hull->heaps[0] : 0;
  guint64 size = MAX(old_size, bounds->heaps[position_largest_heap(bounds)]);
  gsize n_heaps = MAX(hull->n_heaps, bounds->n_heaps);
  if (size == old_size && n_heaps == hull->n_heaps)
    return FALSE;
  for (position_reset(hull); hull->n_heaps < n_heaps;)
    position_add_heap(hull, size);
  return TRUE;
}

/* Works on the large sieve for as long as the position's own would take. */
static void grow(Shelf *shelf, SieveSize own) {
  if (widen_hull(shelf))
    shelf->growing = NULL;
  if (++shelf->n_misses < MISSES_BEFORE_GROWING)
    return;
  Effort *effort = shelf->plan.effort;
  if (shelf->growing == NULL) {
    Sieve plan = shelf->plan;
    plan.bounds = shelf->hull;
    SieveSize size = sieve_measure(&plan);
    if (size.nodes > MAX_GROWTH * own.nodes || size.bytes > (double)effort->memory.limit / 2)
      return;
    shelf->growing = add(shelf, &plan, size);
  }
  guint64 outer_limit = effort_limit_nodes(
      effort, (guint64)own.nodes * (shelf->plan.has_values ? TYPICAL_LAYERS : 1));
  if (shelf->growing != NULL)
    sieve_finish(shelf->growing);
  effort_set_max_nodes(effort, outer_limit);
}

Sieve *shelf_obtain(Shelf *shelf, const Position *position) {
  Sieve *sieve = shelf_find(shelf, position);
  SieveSize own;
  if (sieve != NULL || !shelf_measure(shelf, position, &own))
    return sieve;
  gboolean fits = own.bytes <= (double)shelf->plan.effort->memory.limit;
  sieve = find_soonest(shelf, position, fits ? own.nodes : G_MAXDOUBLE);
  if (sieve != NULL || !fits)
    return sieve;
  grow(shelf, own);
  sieve = find_soonest(shelf, position, own.nodes);
  return sieve != NULL ? sieve : add(shelf, &shelf->plan, own);
}
