#include "solve/misere/tower.h"

#define LONGEST_LASSO 512
#define STEPS_PER_NODE 16

/* The children for 0, 1, 2, ... copies; after the last they repeat from `loop`. */
typedef struct {
  guint16 length, loop;
  guint16 child[LONGEST_LASSO];
} Lasso;

typedef struct {
  guint id;
  Bits meets;         /* the nodes of its level that share a sum with it */
  gint16 *shifts;     /* by layer, or NO_NODE where not yet known */
  List *moves;        /* its shifts by each option of the layer above, or NULL */
  GPtrArray *reasons; /* of List: sets of exits known to make exactly these sums lost */
  Lasso *lasso;       /* allocated only as far as its length */
} Node;

/* Level k is about the first k layers. Level 0 has two nodes: no sum, and the empty sum. */
typedef struct {
  GPtrArray *nodes;
  GHashTable *by_lasso;
  GPtrArray *options; /* of its top layer */
  gsize bytes;
} Level;

struct Tower {
  Effort *effort;
  Level levels[TOWER_MAX_LAYERS + 1];
  guint height;
  gboolean stuck;
};

static inline guint child_at(const Lasso *lasso, guint copies) {
  if (copies >= lasso->length)
    copies = lasso->loop + (copies - lasso->loop) % (guint)(lasso->length - lasso->loop);
  return lasso->child[copies];
}

static gsize lasso_bytes(const Lasso *lasso) {
  return G_STRUCT_OFFSET(Lasso, child) + lasso->length * sizeof *lasso->child;
}

static guint lasso_hash(gconstpointer data) {
  const Lasso *lasso = data;
  guint hash = lasso->loop;
  for (guint i = 0; i < lasso->length; i++)
    hash = hash * 4099 + lasso->child[i];
  return hash;
}

static gboolean lasso_equal(gconstpointer a, gconstpointer b) {
  return ((const Lasso *)a)->length == ((const Lasso *)b)->length &&
         memcmp(a, b, lasso_bytes(a)) == 0;
}

/* To the shortest loop, entered as early as can be. */
static void tighten(Lasso *lasso) {
  guint cycle = lasso->length - lasso->loop, period = 1;
  const guint16 *looped = lasso->child + lasso->loop;
  while (cycle % period != 0 ||
         memcmp(looped, looped + period, (cycle - period) * sizeof *looped) != 0)
    period++;
  while (lasso->loop > 0 && lasso->child[lasso->loop - 1] == lasso->child[lasso->loop - 1 + period])
    lasso->loop--;
  lasso->length = (guint16)(lasso->loop + period);
}

/* Where several lassos have all entered their loops, and how often they then repeat together. */
typedef struct {
  guint start, period;
} Rhythm;

static void join_rhythm(Rhythm *rhythm, const Lasso *lasso) {
  guint cycle = lasso->length - lasso->loop, step = rhythm->period;
  rhythm->start = MAX(rhythm->start, lasso->loop);
  while (cycle > 1 && rhythm->period % cycle != 0 &&
         rhythm->period <= LONGEST_LASSO * LONGEST_LASSO)
    rhythm->period += step;
}

static inline Node *node_at(const Tower *tower, guint level, guint id) {
  return tower->levels[level].nodes->pdata[id];
}

static inline guint count_nodes(const Tower *tower, guint level) {
  return tower->levels[level].nodes->len;
}

static gboolean lassos_meet(const Tower *tower, guint level, const Lasso *a, const Lasso *b) {
  Rhythm rhythm = {a->loop, a->length - a->loop};
  join_rhythm(&rhythm, b);
  for (guint copies = 0; copies < rhythm.start + rhythm.period; copies++)
    if (bits_has(&node_at(tower, level - 1, child_at(a, copies))->meets, child_at(b, copies)))
      return TRUE;
  return FALSE;
}

static gboolean charge(Tower *tower, guint level, gsize bytes) {
  tower->stuck = tower->stuck || !effort_reserve_memory(tower->effort, bytes);
  tower->levels[level].bytes += tower->stuck ? 0 : bytes;
  return !tower->stuck;
}

static Node *add_node(Tower *tower, guint level) {
  Node *node = g_new0(Node, 1);
  node->id = count_nodes(tower, level);
  node->shifts = memset(g_new(gint16, level + 1), 0xff, (level + 1) * sizeof *node->shifts);
  node->reasons = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(tower->levels[level].nodes, node);
  return node;
}

static void node_free(gpointer data) {
  Node *node = data;
  g_free(node->shifts);
  g_free(node->moves);
  g_ptr_array_unref(node->reasons);
  g_free(node->lasso);
  g_free(node);
}

static int intern(Tower *tower, guint level, Lasso *lasso) {
  tighten(lasso);
  Node *node = g_hash_table_lookup(tower->levels[level].by_lasso, lasso);
  if (node != NULL)
    return (int)node->id;
  guint count = count_nodes(tower, level);
  tower->stuck |= count == BITS_LIMIT;
  if (tower->stuck || !effort_spend(tower->effort, 4 + count / 4) ||
      !charge(tower, level, sizeof *node + 2 * (gsize)level + lasso_bytes(lasso) + 200))
    return NO_NODE;
  node = add_node(tower, level);
  node->lasso = g_memdup2(lasso, lasso_bytes(lasso));
  g_hash_table_insert(tower->levels[level].by_lasso, node->lasso, node);
  for (guint id = 0; id <= count; id++) {
    Node *other = node_at(tower, level, id);
    if (lassos_meet(tower, level, lasso, other->lasso)) {
      bits_add(&node->meets, id);
      bits_add(&other->meets, node->id);
    }
  }
  return (int)node->id;
}

static int shift(Tower *tower, guint level, guint id, guint layer) {
  Node *node = node_at(tower, level, id);
  if (node->shifts[layer] != NO_NODE)
    return node->shifts[layer];
  Lasso lasso;
  lasso.length = node->lasso->length;
  lasso.loop = node->lasso->loop;
  for (guint copies = 0; copies < lasso.length; copies++) {
    int child = layer + 1 == level ? (int)child_at(node->lasso, copies + 1)
                                   : shift(tower, level - 1, node->lasso->child[copies], layer);
    if (child == NO_NODE)
      return NO_NODE;
    lasso.child[copies] = (guint16)child;
  }
  if (effort_spend(tower->effort, 1))
    node->shifts[layer] = (gint16)intern(tower, level, &lasso);
  return node->shifts[layer];
}

/* The sets from which a move in the game of the layer above reaches this one. */
static const List *moves_into(Tower *tower, guint level, guint id) {
  Node *node = node_at(tower, level, id);
  if (node->moves != NULL)
    return node->moves;
  const GPtrArray *options = tower->levels[level + 1].options;
  Bits sets = {0};
  for (guint i = 0; i < options->len; i++) {
    const List *sum = options->pdata[i];
    int set = (int)id;
    for (guint term = 0; term < sum->count; term++)
      if ((set = shift(tower, level, (guint)set, sum->at[term])) == NO_NODE)
        return NULL;
    bits_add(&sets, (guint)set);
  }
  effort_spend(tower->effort, options->len / 4);
  node->moves = bits_to_list(&sets, count_nodes(tower, level));
  return charge(tower, level + 1, list_bytes(node->moves)) ? node->moves : NULL;
}

/* A set that was the answer for some of these exits still is, if the others stay clear of it. */
static int recall(Tower *tower, guint level, const Bits *exits, const List *members,
                  const List **reason) {
  guint count = count_nodes(tower, level), steps = members->count * bits_words(count) / 4;
  Bits ruled_out = {0};
  for (guint i = 0; i < members->count; i++)
    bits_unite(&ruled_out, &node_at(tower, level, members->at[i])->meets, count);
  int found = NO_NODE;
  for (guint id = 0; id < count && found == NO_NODE; id++) {
    const GPtrArray *reasons = bits_has(&ruled_out, id) ? NULL : node_at(tower, level, id)->reasons;
    for (guint i = 0; reasons != NULL && i < reasons->len && found == NO_NODE; i++, steps += 2)
      if (bits_has_all(exits, *reason = reasons->pdata[i]))
        found = (int)id;
  }
  effort_spend(tower->effort, 2 + (steps + count / 2) / STEPS_PER_NODE);
  return found;
}

static int solve(Tower *tower, guint level, const Bits *exits, const List **reason);

/* The lost sums with so many copies of the top game. Adds to `used` the exits that this rests on.
 */
static int solve_slice(Tower *tower, guint level, const List *members, const Lasso *lost,
                       Bits *used) {
  guint copies = lost->length;
  const List *moves =
      copies == 0 ? &(List){0} : moves_into(tower, level - 1, lost->child[copies - 1]);
  if (moves == NULL)
    return NO_NODE;
  Bits exits = {0};
  bits_add_all(&exits, moves);
  for (guint i = 0; i < members->count; i++)
    bits_add(&exits, child_at(node_at(tower, level, members->at[i])->lasso, copies));
  const List *reason;
  int slice = solve(tower, level - 1, &exits, &reason);
  if (slice == NO_NODE)
    return NO_NODE;

  Bits wanted = {0};
  bits_add_all(&wanted, reason);
  for (guint i = 0; i < moves->count; i++)
    bits_remove(&wanted, moves->at[i]);
  for (int adding = 0; adding < 2; adding++) {
    for (guint i = 0; i < members->count; i++) {
      guint child = child_at(node_at(tower, level, members->at[i])->lasso, copies);
      if (bits_has(&wanted, child) && (adding || bits_has(used, members->at[i]))) {
        bits_add(used, members->at[i]);
        bits_remove(&wanted, child);
      }
    }
  }
  return effort_spend(tower->effort, 2 + members->count / 4) ? slice : NO_NODE;
}

/* Each slice follows from the one before and from the exits, so when both repeat, all do. */
static gboolean closes(Lasso *lost, Rhythm rhythm) {
  guint end = lost->length;
  for (guint back = rhythm.period; back + MAX(rhythm.start, 1) <= end; back += rhythm.period) {
    lost->loop = (guint16)(end - back);
    if (lost->child[end - back - 1] == lost->child[end - 1])
      return TRUE;
  }
  return FALSE;
}

/* The lost sums, if those in any of the sets `exits` are won by a move elsewhere. `reason` is set
 * to those of the exits that are needed for this. */
static int solve(Tower *tower, guint level, const Bits *exits, const List **reason) {
  g_autofree List *members = bits_to_list(exits, count_nodes(tower, level));
  int id = recall(tower, level, exits, members, reason);
  if (id != NO_NODE)
    return id;
  Rhythm rhythm = {0, 1};
  for (guint i = 0; i < members->count; i++)
    join_rhythm(&rhythm, node_at(tower, level, members->at[i])->lasso);
  Bits used = {0};
  Lasso lost;
  for (lost.length = 0; !closes(&lost, rhythm); lost.length++) {
    tower->stuck |= lost.length == LONGEST_LASSO;
    if (tower->stuck || (id = solve_slice(tower, level, members, &lost, &used)) == NO_NODE)
      return NO_NODE;
    lost.child[lost.length] = (guint16)id;
  }
  if ((id = intern(tower, level, &lost)) == NO_NODE)
    return NO_NODE;
  List *needed = bits_to_list(&used, count_nodes(tower, level));
  g_ptr_array_add(node_at(tower, level, (guint)id)->reasons, needed);
  *reason = needed;
  return charge(tower, level, list_bytes(needed) + 32) ? id : NO_NODE;
}

int tower_solve(Tower *tower) {
  /* Misère play: the empty sum is won, as if by a move elsewhere. */
  int nothing = 0, empty_sum = 1;
  for (guint level = 1; level <= tower->height; level++) {
    empty_sum = intern(tower, level, &(Lasso){2, 1, {(guint16)empty_sum, (guint16)nothing}});
    nothing = intern(tower, level, &(Lasso){1, 0, {(guint16)nothing}});
    if (empty_sum == NO_NODE || nothing == NO_NODE)
      return NO_NODE;
  }
  Bits exits = {0};
  bits_add(&exits, (guint)empty_sum);
  const List *reason;
  return tower->stuck ? NO_NODE : solve(tower, tower->height, &exits, &reason);
}

int tower_shift(Tower *tower, int node, guint layer) {
  return shift(tower, tower->height, (guint)node, layer);
}

gboolean tower_holds_empty_sum(const Tower *tower, int node) {
  for (guint level = tower->height; level > 0; level--)
    node = node_at(tower, level, (guint)node)->lasso->child[0];
  return node == 1;
}

gboolean tower_nodes_meet(const Tower *tower, int a, int b) {
  return bits_has(&node_at(tower, tower->height, (guint)a)->meets, (guint)b);
}

static Level level_new(GPtrArray *options) {
  return (Level){g_ptr_array_new_with_free_func(node_free),
                 g_hash_table_new(lasso_hash, lasso_equal), options, 0};
}

static void level_clear(Tower *tower, Level *level) {
  g_hash_table_unref(level->by_lasso);
  g_ptr_array_unref(level->nodes);
  g_ptr_array_unref(level->options);
  effort_release_memory(tower->effort, level->bytes);
}

void tower_push(Tower *tower, GPtrArray *options) {
  tower->stuck |= tower->height == TOWER_MAX_LAYERS;
  if (tower->stuck) {
    g_ptr_array_unref(options);
    return;
  }
  tower->levels[++tower->height] = level_new(options);
  for (guint i = 0; i < options->len; i++)
    charge(tower, tower->height, list_bytes(options->pdata[i]) + 32);
}

void tower_truncate(Tower *tower, guint height) {
  if (height >= tower->height)
    return;
  while (tower->height > height)
    level_clear(tower, &tower->levels[tower->height--]);
  for (guint id = 0; id < count_nodes(tower, height); id++)
    g_clear_pointer(&node_at(tower, height, id)->moves, g_free);
}

Tower *tower_new(Effort *effort) {
  Tower *tower = g_new0(Tower, 1);
  tower->effort = effort;
  tower->levels[0] = level_new(g_ptr_array_new());
  /* With no game at all, the empty sum is lost unless it is an exit. */
  Node *nothing = add_node(tower, 0), *empty_sum = add_node(tower, 0);
  bits_add(&empty_sum->meets, empty_sum->id);
  g_ptr_array_add(nothing->reasons, bits_to_list(&empty_sum->meets, 2));
  g_ptr_array_add(empty_sum->reasons, bits_to_list(&nothing->meets, 2));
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

gboolean tower_is_stuck(const Tower *tower) {
  return tower->stuck;
}
