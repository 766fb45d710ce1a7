/* Moore's Nim: take from 1 to K heaps at once. */
#include "game/family.h"

#define PREFIX "moore:"

static gboolean parse(Rules *rules, const char *name, GError **error) {
  guint64 most;
  if (!g_str_has_prefix(name, PREFIX) ||
      !word_to_range(word_of(name + strlen(PREFIX)), "K in moore:K", 1, MOVE_MAX_TAKES, &most,
                     error))
    return FALSE;
  rules->max_heaps_per_move = (guint)most;
  rules->style = MOVES_SEVERAL;
  return TRUE;
}

static void describe(const Rules *rules, GString *out) {
  g_string_append_printf(out, "Moore's Nim: take any numbers from up to %u of the heaps.",
                         rules->max_heaps_per_move);
}

static gboolean check_move(const Rules *rules, G_GNUC_UNUSED const Position *position,
                           const Move *move, GError **error) {
  return family_check_takes(move, error) &&
         (move->n_takes <= rules->max_heaps_per_move ||
          input_error(error, "a move takes from at most %u of the heaps",
                      rules->max_heaps_per_move));
}

typedef struct {
  const Rules *rules;
  const Position *position;
  MoveVisitor visit;
  gpointer data;
  Move move;
  GArray *filled; /* of gsize: the heaps that hold anything, from the first take's on */
  gsize n_seen;   /* how far that list has been made */
} Walk;

static gboolean has_filled(Walk *walk, guint index) {
  for (; walk->filled->len <= index && walk->n_seen < walk->position->n_heaps; walk->n_seen++)
    if (walk->position->heaps[walk->n_seen] > 0)
      g_array_append_val(walk->filled, walk->n_seen);
  return index < walk->filled->len;
}

/* Every way to add a take from that heap of the list, and from later ones, to `depth` takes. */
static gboolean extend(Walk *walk, guint depth, guint index) {
  gsize heap = g_array_index(walk->filled, gsize, index);
  for (guint64 taken = 0; taken < walk->position->heaps[heap]; taken++) {
    walk->move.takes[depth] = (Take){heap, taken + 1};
    walk->move.n_takes = depth + 1;
    if (!walk->visit(&walk->move, walk->data))
      return FALSE;
    for (guint next = index + 1;
         depth + 1 < walk->rules->max_heaps_per_move && has_filled(walk, next); next++)
      if (!extend(walk, depth + 1, next))
        return FALSE;
  }
  return TRUE;
}

static gboolean each_move_on(const Rules *rules, const Position *position, gsize heap,
                             MoveVisitor visit, gpointer data) {
  if (position->heaps[heap] == 0)
    return TRUE;
  g_autoptr(GArray) filled = g_array_new(FALSE, FALSE, sizeof(gsize));
  Walk walk = {rules, position, visit, data, .filled = filled, .n_seen = heap};
  return has_filled(&walk, 0) && extend(&walk, 0, 0);
}

/* For each number of heaps, keeps how many moves there are so far, and a fair sample of them. */
static void random_move(const Rules *rules, const Position *position, Random *random, Move *move) {
  long double counts[MOVE_MAX_TAKES + 1] = {1};
  Move samples[MOVE_MAX_TAKES + 1] = {{0}};
  for (gsize heap = 0; heap < position->n_heaps; heap++) {
    for (guint n = rules->max_heaps_per_move; n > 0; n--) {
      long double added = counts[n - 1] * (long double)position->heaps[heap];
      counts[n] += added;
      if (random_fraction(random) * counts[n] < added) {
        samples[n] = samples[n - 1];
        samples[n].takes[samples[n].n_takes++] =
            (Take){heap, random_between(random, 1, position->heaps[heap])};
      }
    }
  }
  long double total = 0;
  for (guint n = 1; n <= rules->max_heaps_per_move; n++) {
    total += counts[n];
    if (random_fraction(random) * total < counts[n])
      *move = samples[n];
  }
}

const Family family_moore = {
    .examples = "moore:2",
    .startpos = "3/4/5",
    .parse = parse,
    .describe = describe,
    .check_move = check_move,
    .each_move_on = each_move_on,
    .random_move = random_move,
};
