#include "solve/misere/search.h"

#include "game/families/heap-game.h"

#define MOST_DEPTH 4000
#define MOST_ROOT_PILES 1000
#define FIRST_TABLE_SIZE 4096
#define BUCKET 4
#define MOST_GUESSES 5000

/* A sum of one random key for each heap, so that the order of the heaps does not matter. Two
 * positions share the 126 bits that are kept far less often than hardware fails. */
typedef struct {
  guint64 high, low;
} Key;
enum { ENTRY_USED = 1, ENTRY_WON = 2, ENTRY_FLAGS = 3 };

typedef struct {
  guint64 size, count;
} Pile;

typedef struct {
  Key key;
  guint nimsum;
  gint64 n_beyond; /* heaps that the quotient has not reached */
} State;

struct Search {
  const Rules *rules;
  Effort *effort;
  const Quotient *quotient;
  const Sequence *values;
  Key *table;
  gsize table_size, n_stored;
  Pile piles[MOST_ROOT_PILES + 2 * MOST_DEPTH + 4]; /* heaps without a move are left out */
  guint n_piles;
  guint64 best_size;
  HeapMove best;
};

static Key *bucket_of(const Search *search, Key key) {
  return search->table + (key.high & (search->table_size - BUCKET));
}

static Outcome probe(const Search *search, Key key) {
  const Key *bucket = bucket_of(search, key);
  for (int i = 0; i < BUCKET; i++)
    if (bucket[i].high == key.high && (bucket[i].low | ENTRY_WON) == (key.low | ENTRY_FLAGS))
      return bucket[i].low & ENTRY_WON ? OUTCOME_WIN : OUTCOME_LOSS;
  return OUTCOME_UNKNOWN;
}

/* Moving the entries would take longer than a `stop` may wait, and they are soon found again. */
static void grow_table(Search *search) {
  gsize size = search->table_size * 16;
  while (size * sizeof(Key) > search->effort->memory_limit / 2)
    size /= 2;
  gsize added = size > search->table_size ? (size - search->table_size) * sizeof(Key) : 0;
  search->n_stored = 0;
  if (added == 0 || !effort_reserve_memory(search->effort, added))
    return;
  Key *table = g_try_new0(Key, size);
  if (table == NULL) {
    effort_release_memory(search->effort, added);
    return;
  }
  g_free(search->table);
  search->table = table;
  search->table_size = size;
}

static Outcome store(Search *search, Key key, Outcome outcome) {
  if (++search->n_stored > search->table_size / 2)
    grow_table(search);
  Key *bucket = bucket_of(search, key);
  /* A loss is dearer to prove, so a win is what gives way. */
  int victim = BUCKET - 1;
  while (victim > 0 && (bucket[victim].low & ENTRY_FLAGS) == ENTRY_USED)
    victim--;
  victim = (bucket[victim].low & ENTRY_FLAGS) == ENTRY_USED ? BUCKET - 1 : victim;
  memmove(bucket + 1, bucket, (gsize)victim * sizeof *bucket);
  bucket[0] = (Key){key.high, (key.low & ~(guint64)ENTRY_FLAGS) | ENTRY_USED |
                                  (outcome == OUTCOME_WIN ? ENTRY_WON : 0)};
  return outcome;
}

static gboolean is_live(const Search *search, guint64 size) {
  return size >= search->rules->min_movable_heap && heap_game_has_move(search->rules, size);
}

/* Adds a heap to the state, or with a sign of -1 takes it out. */
static State with_heap(const Search *search, State state, guint64 size, int sign) {
  if (!is_live(search, size))
    return state;
  state.key.high += (guint64)sign * random_next(&(Random){size});
  state.key.low += (guint64)sign * random_next(&(Random){~size * 0xd1342543de82ef95U});
  state.nimsum ^= sequence_covers(search->values, size) ? sequence_get(search->values, size) : 0;
  state.n_beyond += sequence_covers(&search->quotient->elements, size) ? 0 : sign;
  return state;
}

static Pile *add_to_piles(Search *search, guint64 size) {
  if (!is_live(search, size))
    return NULL;
  guint i = 0;
  while (i < search->n_piles && search->piles[i].size != size)
    i++;
  if (i == search->n_piles)
    search->piles[search->n_piles++] = (Pile){size, 0};
  search->piles[i].count++;
  return &search->piles[i];
}

static Outcome ask_quotient(const Search *search) {
  const Monoid *monoid = search->quotient->monoid;
  guint element = 0;
  for (const Pile *pile = search->piles; pile < search->piles + search->n_piles; pile++) {
    guint power = pile->count > 0 ? sequence_get(&search->quotient->elements, pile->size) : 0;
    for (guint64 count = pile->count; count > 0; count /= 2) {
      element = count % 2 ? monoid_times(monoid, element, power) : element;
      power = monoid_times(monoid, power, power);
    }
  }
  return bits_has(&monoid->lost, element) ? OUTCOME_LOSS : OUTCOME_WIN;
}

static Outcome decide(Search *search, State state, guint depth);

static Outcome try_move(Search *search, Pile *pile, const HeapMove *move, State after,
                        guint depth) {
  guint n_piles = search->n_piles;
  pile->count--;
  Pile *parts[] = {add_to_piles(search, pile->size - move->take - move->split),
                   add_to_piles(search, move->split)};
  Outcome reply = after.n_beyond == 0 && search->quotient->monoid != NULL
                      ? ask_quotient(search)
                      : decide(search, after, depth + 1);
  for (int i = 0; i < 2; i++)
    if (parts[i] != NULL)
      parts[i]->count--;
  pile->count++;
  search->n_piles = n_piles;
  return reply;
}

/* Which moves are tried: those that cost no search, those that win in normal play, and the rest. */
typedef enum { PASS_KNOWN, PASS_LIKELY, PASS_OTHER, N_PASSES } Pass;

static Pass pass_of(State after) {
  return after.n_beyond == 0 ? PASS_KNOWN : after.nimsum == 0 ? PASS_LIKELY : PASS_OTHER;
}

static State after_move(const Search *search, State without, guint64 size, const HeapMove *move) {
  return with_heap(search, with_heap(search, without, size - move->take - move->split, 1),
                   move->split, 1);
}

static Outcome decide(Search *search, State state, guint depth) {
  if (depth == MOST_DEPTH)
    return OUTCOME_UNKNOWN;
  gboolean has_move = FALSE;
  for (Pass pass = PASS_KNOWN; pass < N_PASSES; pass++) {
    for (Pile *pile = search->piles + search->n_piles; pile-- > search->piles;) {
      State without = with_heap(search, state, pile->size, -1);
      for (HeapMove move = {0};
           pile->count > 0 && heap_game_next(search->rules, pile->size, &move);) {
        if (!effort_spend(search->effort, 1))
          return OUTCOME_UNKNOWN;
        has_move = TRUE;
        State after = after_move(search, without, pile->size, &move);
        if (pass != PASS_KNOWN && pass != pass_of(after))
          continue;
        Outcome reply = after.n_beyond > 0 ? probe(search, after.key) : OUTCOME_UNKNOWN;
        if (reply == OUTCOME_UNKNOWN && pass == pass_of(after) &&
            (reply = try_move(search, pile, &move, after, depth)) == OUTCOME_UNKNOWN)
          return OUTCOME_UNKNOWN;
        if (reply == OUTCOME_LOSS) {
          search->best_size = pile->size;
          search->best = move;
          return store(search, state.key, OUTCOME_WIN);
        }
      }
    }
  }
  return store(search, state.key, has_move ? OUTCOME_LOSS : OUTCOME_WIN);
}

/* A move that is not yet refuted, if it can be one that wins in normal play. */
static gboolean guess(Search *search, State state) {
  Pass best = N_PASSES;
  for (Pile *pile = search->piles; pile < search->piles + search->n_piles; pile++) {
    if (!sequence_covers(search->values, pile->size))
      return FALSE;
    State without = with_heap(search, state, pile->size, -1);
    HeapMove move = {0};
    for (guint n = 0;
         n < MOST_GUESSES / search->n_piles && heap_game_next(search->rules, pile->size, &move);
         n++) {
      State after = after_move(search, without, pile->size, &move);
      if (after.n_beyond > 0 && pass_of(after) < best && probe(search, after.key) != OUTCOME_WIN) {
        best = pass_of(after);
        search->best_size = pile->size;
        search->best = move;
      }
    }
  }
  return best != N_PASSES;
}

Outcome search_run(Search *search, const Position *position, Move *move) {
  State state = {0};
  search->n_piles = 0;
  for (gsize i = 0; i < position->n_heaps; i++) {
    if (search->n_piles == MOST_ROOT_PILES ||
        (i % 64 == 63 && !effort_spend(search->effort, search->n_piles)))
      return OUTCOME_UNKNOWN;
    state = with_heap(search, state, position->heaps[i], 1);
    add_to_piles(search, position->heaps[i]);
  }
  Outcome outcome = probe(search, state.key);
  if (outcome != OUTCOME_LOSS)
    outcome = decide(search, state, 0);
  if (outcome == OUTCOME_WIN || (outcome == OUTCOME_UNKNOWN && guess(search, state))) {
    gsize heap = 0;
    while (position->heaps[heap] != search->best_size)
      heap++;
    heap_move_to_move(&search->best, heap, move);
  }
  return outcome;
}

Search *search_new(const Rules *rules, Effort *effort, const Quotient *quotient,
                   const Sequence *values) {
  Search *search = g_new0(Search, 1);
  search->rules = rules;
  search->effort = effort;
  search->quotient = quotient;
  search->values = values;
  search->table_size = FIRST_TABLE_SIZE;
  search->table = g_new0(Key, FIRST_TABLE_SIZE);
  return search;
}

void search_free(Search *search) {
  effort_release_memory(search->effort, (search->table_size - FIRST_TABLE_SIZE) * sizeof(Key));
  g_free(search->table);
  g_free(search);
}
