#include "solve/misere/tower-private.h"

/* About what the allocator, the hash table and the array of certificates add to each set. */
#define SET_OVERHEAD_BYTES 200

gboolean level_reserve_memory(Tower *tower, guint level, gsize bytes) {
  if (tower->too_large || !memory_reserve(&tower->effort->memory, bytes)) {
    tower->too_large = TRUE;
    return FALSE;
  }
  tower->levels[level].reserved_bytes += bytes;
  return TRUE;
}

/* Adds a set with the next id. The caller fills in its slices and what it intersects. */
static SumSet *add_set(Tower *tower, guint level) {
  SumSet *set = g_new0(SumSet, 1);
  set->id = level_count_sets(tower, level);
  set->shifts = g_new(gint16, level + 1);
  for (guint layer = 0; layer <= level; layer++)
    set->shifts[layer] = NO_SET;
  set->certificates = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(tower->levels[level].sets, set);
  return set;
}

static void sum_set_free(gpointer data) {
  SumSet *set = data;
  g_free(set->shifts);
  g_free(set->option_shifts);
  g_ptr_array_unref(set->certificates);
  g_free(set->slices);
  g_free(set);
}

/* Two sets intersect if their slices do for some number of copies of the top layer. After one turn
 * of their common cycle, no new pair of slices can come up. */
static gboolean slices_intersect(const Tower *tower, guint level, const Lasso *a, const Lasso *b) {
  CommonCycle cycle = {a->cycle_start, lasso_period(a)};
  common_cycle_include(&cycle, b);
  for (guint copies = 0; copies < cycle.start + cycle.period; copies++) {
    const SumSet *slice_of_a = level_get_set(tower, level - 1, lasso_get(a, copies));
    if (bitset_contains(&slice_of_a->intersecting, lasso_get(b, copies)))
      return TRUE;
  }
  return FALSE;
}

int level_intern_set(Tower *tower, guint level, Lasso *slices) {
  lasso_normalize(slices);
  SumSet *set = g_hash_table_lookup(tower->levels[level].by_slices, slices);
  if (set != NULL)
    return (int)set->id;

  guint n_sets = level_count_sets(tower, level);
  if (n_sets == BITSET_CAPACITY)
    tower->too_large = TRUE;
  gsize bytes =
      sizeof *set + level * sizeof *set->shifts + lasso_bytes(slices) + SET_OVERHEAD_BYTES;
  if (tower->too_large || !effort_spend(tower->effort, 4 + n_sets / 4) ||
      !level_reserve_memory(tower, level, bytes))
    return NO_SET;

  set = add_set(tower, level);
  set->slices = g_memdup2(slices, lasso_bytes(slices));
  g_hash_table_insert(tower->levels[level].by_slices, set->slices, set);
  /* The new set is compared with itself too: it intersects itself unless it has no sums. */
  for (guint id = 0; id <= n_sets; id++) {
    SumSet *other = level_get_set(tower, level, id);
    if (slices_intersect(tower, level, slices, other->slices)) {
      bitset_add(&set->intersecting, id);
      bitset_add(&other->intersecting, set->id);
    }
  }
  return (int)set->id;
}

static void begin_shift(Tower *tower, guint level, SumSet *set) {
  PendingShift *pending = tower->levels[level].pending;
  pending->set = set;
  pending->shifted.length = 0;
  pending->shifted.cycle_start = set->slices->cycle_start;
}

/* Adds slices to the level's pending shift. Returns NULL once it has them all, or else a set of the
 * level below that must be shifted first. */
static SumSet *continue_shift(Tower *tower, guint level, guint layer) {
  const Lasso *slices = tower->levels[level].pending->set->slices;
  Lasso *shifted = &tower->levels[level].pending->shifted;
  /* A shift by the top layer drops the first slice. A shift by a lower one shifts every slice. */
  for (; shifted->length < slices->length; shifted->length++) {
    guint copies = shifted->length;
    if (layer + 1 == level) {
      shifted->items[copies] = (guint16)lasso_get(slices, copies + 1);
      continue;
    }
    SumSet *slice = level_get_set(tower, level - 1, slices->items[copies]);
    if (slice->shifts[layer] == NO_SET)
      return slice;
    shifted->items[copies] = (guint16)slice->shifts[layer];
  }
  return NULL;
}

/* This goes down and up the levels in a loop, since a call for each could overflow the stack. */
int level_shift_set(Tower *tower, guint level, guint id, guint layer) {
  SumSet *set = level_get_set(tower, level, id);
  if (set->shifts[layer] == NO_SET)
    begin_shift(tower, level, set);
  while (set->shifts[layer] == NO_SET) {
    SumSet *needed = continue_shift(tower, level, layer);
    if (needed != NULL) {
      begin_shift(tower, --level, needed);
      continue;
    }
    PendingShift *pending = tower->levels[level].pending;
    int shift =
        effort_spend(tower->effort, 1) ? level_intern_set(tower, level, &pending->shifted) : NO_SET;
    if (shift == NO_SET)
      return NO_SET;
    pending->set->shifts[layer] = (gint16)shift;
    level++;
  }
  return set->shifts[layer];
}

int tower_shift(Tower *tower, int set, guint layer) {
  return level_shift_set(tower, tower->height, (guint)set, layer);
}

gboolean tower_set_contains_empty_sum(const Tower *tower, int set) {
  /* The empty sum has no copy of any layer, so follow slice 0 down to level 0. */
  for (guint level = tower->height; level > 0; level--)
    set = level_get_set(tower, level, (guint)set)->slices->items[0];
  return set == BASE_SET_EMPTY_SUM;
}

gboolean tower_sets_intersect(const Tower *tower, int a, int b) {
  return bitset_contains(&level_get_set(tower, tower->height, (guint)a)->intersecting, (guint)b);
}

static Level level_new(GPtrArray *options) {
  return (Level){.pending = g_new(PendingShift, 1),
                 .sets = g_ptr_array_new_with_free_func(sum_set_free),
                 .by_slices = g_hash_table_new(lasso_hash, lasso_equal),
                 .options = options};
}

static void level_clear(Tower *tower, Level *level) {
  g_free(level->pending);
  g_hash_table_unref(level->by_slices);
  g_ptr_array_unref(level->sets);
  g_ptr_array_unref(level->options);
  memory_release(&tower->effort->memory, level->reserved_bytes);
}

void tower_push(Tower *tower, GPtrArray *options) {
  if (tower->height == TOWER_MAX_LAYERS)
    tower->too_large = TRUE;
  if (tower->too_large) {
    g_ptr_array_unref(options);
    return;
  }
  tower->levels[++tower->height] = level_new(options);
  for (guint i = 0; i < options->len; i++)
    level_reserve_memory(tower, tower->height,
                         number_list_bytes(options->pdata[i]) + LIST_OVERHEAD_BYTES);
}

void tower_truncate(Tower *tower, guint height) {
  if (height >= tower->height)
    return;
  while (tower->height > height)
    level_clear(tower, &tower->levels[tower->height--]);
  /* These caches were computed from the options of a layer that is now gone. */
  for (guint id = 0; id < level_count_sets(tower, height); id++)
    g_clear_pointer(&level_get_set(tower, height, id)->option_shifts, g_free);
}

Tower *tower_new(Effort *effort) {
  Tower *tower = g_new0(Tower, 1);
  tower->effort = effort;
  tower->levels[0] = level_new(g_ptr_array_new());
  SumSet *no_sums = add_set(tower, 0);
  SumSet *empty_sum = add_set(tower, 0);
  bitset_add(&empty_sum->intersecting, BASE_SET_EMPTY_SUM);

  /* These two certificates end the recursion in lost-set.c. The empty sum has no move, so it is
   * lost if there are no exits, and nothing is lost if an exit holds the empty sum. */
  Bitset exits = {0};
  g_ptr_array_add(empty_sum->certificates, bitset_to_list(&exits, N_BASE_SETS));
  bitset_add(&exits, BASE_SET_EMPTY_SUM);
  g_ptr_array_add(no_sums->certificates, bitset_to_list(&exits, N_BASE_SETS));
  return tower;
}

void tower_free(Tower *tower) {
  tower_truncate(tower, 0);
  level_clear(tower, &tower->levels[0]);
  g_free(tower);
}

guint tower_height(const Tower *tower) {
  return tower->height;
}

const GPtrArray *tower_options(const Tower *tower, guint layer) {
  return tower->levels[layer + 1].options;
}

gboolean tower_is_too_large(const Tower *tower) {
  return tower->too_large;
}
