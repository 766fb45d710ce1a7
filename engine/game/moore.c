/* Moore's Nim: take from 1 to K heaps at once. */
#include "game/family.h"

#define PREFIX "moore:"

static gboolean parse(Rules *rules, const char *name, GError **error) {
  guint64 most;
  if (!g_str_has_prefix(name, PREFIX) ||
      !word_to_range(word_of(name + strlen(PREFIX)), "K in moore:K", 1, MOVE_MAX_TAKES, &most,
                     error))
    return FALSE;
  rules->most_heaps = (guint)most;
  rules->style = MOVES_SEVERAL;
  return TRUE;
}

static void describe(const Rules *rules, GString *out) {
  g_string_append_printf(out, "Moore's Nim: take any numbers from up to %u of the heaps.",
                         rules->most_heaps);
}

static gboolean check_move(const Rules *rules, G_GNUC_UNUSED const Position *position,
                           const Move *move, GError **error) {
  return family_check_takes(move, error) &&
         (move->n_takes <= rules->most_heaps ||
          refuse(error, "a move takes from at most %u of the heaps", rules->most_heaps));
}

typedef struct {
  const Rules *rules;
  const Position *position;
  MoveVisitor visit;
  gpointer data;
  Move move;
  gsize end; /* no heap from here on holds anything, as far as has been seen */
} Walk;

/* Every way to add a take from `heap`, and from later ones, to the first `depth` takes. */
static gboolean extend(Walk *walk, guint depth, gsize heap) {
  for (guint64 taken = 0; taken < walk->position->heaps[heap]; taken++) {
    walk->move.takes[depth] = (Take){heap, taken + 1};
    walk->move.n_takes = depth + 1;
    if (!walk->visit(&walk->move, walk->data))
      return FALSE;
    while (walk->end > heap + 1 && walk->position->heaps[walk->end - 1] == 0)
      walk->end--;
    for (gsize next = heap + 1; depth + 1 < walk->rules->most_heaps && next < walk->end; next++)
      if (!extend(walk, depth + 1, next))
        return FALSE;
  }
  return TRUE;
}

static gboolean each_move_on(const Rules *rules, const Position *position, gsize heap,
                             MoveVisitor visit, gpointer data) {
  return position->heaps[heap] == 0 ||
         extend(&(Walk){rules, position, visit, data, .end = position->n_heaps}, 0, heap);
}

/* For each number of heaps, keeps how many moves there are so far, and a fair sample of them. */
static void random_move(const Rules *rules, const Position *position, Random *random, Move *move) {
  long double counts[MOVE_MAX_TAKES + 1] = {1};
  Move samples[MOVE_MAX_TAKES + 1] = {{0}};
  for (gsize heap = 0; heap < position->n_heaps; heap++) {
    for (guint n = rules->most_heaps; n > 0; n--) {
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
  for (guint n = 1; n <= rules->most_heaps; n++) {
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
