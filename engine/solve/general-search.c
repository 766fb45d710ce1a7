/* A position is expanded by looking up where each of its moves leads. A move to a position that is
 * known to be lost wins at once. The moves to unknown positions wait in a priority queue, and are
 * searched hints first, and then from the smallest position to the largest. So the cheap wins are
 * found first, and what a small position puts in the cache shortens the search of a larger one. */
#include "solve/general-search.h"

#include "game/family.h"
#include "solve/outcome-cache.h"
#include "solve/recent-losses.h"

#define HEAPS_PER_NODE 4
/* What going through the recent losses costs. */
#define NODES_PER_EXPANSION 16
/* A position may have 2^64 hints, and the first few are as good as any. */
#define MAX_HINTS 8
/* The work that a guess may take. */
#define GUESS_NODES 4000
#define FIRST_STACK_BYTES 4096
#define STACK_GROWTH_FACTOR 4

/* A move that waits to be searched. It is stored with only as many takes as it has. */
typedef struct {
  PositionKey key; /* The key of the position that it leads to. */
  Move move;
} Candidate;

typedef struct {
  double priority; /* The lowest is searched first. */
  const Candidate *candidate;
} QueueEntry;

/* One position on the line of play that is being searched. */
typedef struct Frame Frame;
struct Frame {
  Frame *parent;
  char *high_mark; /* The stack's `high` before this frame was pushed. */
  PositionKey key;
  Position position;   /* Its heaps are on the stack, so it must not be changed or cleared. */
  Outcome outcome;     /* Unknown until it is proven. */
  const Move *current; /* The move that is being searched, or that won. */
  QueueEntry *queue;   /* A binary heap of the moves that wait. */
  gsize queue_length;
};

/* Lines of play are too long for recursion, so the search has a stack of its own. That is one block
 * which fills from both ends. Each frame, its heaps and its queue lie at the low end, where the
 * newest queue can grow. The candidates, whose sizes vary, lie at the high end. */
typedef struct {
  char *block;
  gsize size;
  char *low, *high; /* The space between these is free. */
  gboolean has_overflowed;
} Stack;

struct GeneralSearch {
  Solver *solver;
  const Rules *rules;
  Effort *effort;
  MoveHints hints;
  OutcomeCache cache;
  RecentLosses recent_losses;
  Stack stack;
  Position child; /* The position after the move that was looked at last. */
};

/* Keys */

static guint64 scramble(guint64 bits, guint64 multiplier) {
  bits = (bits ^ (bits >> 32)) * multiplier;
  return (bits ^ (bits >> 29)) * multiplier;
}

static void add_to_key(PositionKey *key, guint64 number) {
  key->high = scramble(key->high ^ number, 0xbf58476d1ce4e5b9U);
  key->low = scramble(key->low + number, 0xd1342543de82ef95U);
}

/* Puts the position in its canonical form, and returns its key. Everything that bears on the
 * outcome must go into the key. The side to move does not, since both sides have the same moves. */
static PositionKey make_key(const Rules *rules, Position *position) {
  rules_canonicalize(rules, position);
  /* Where the heaps have no order, an empty one does not even hold a place. */
  gboolean skips_empty = rules->family->order == HEAPS_IN_ANY_ORDER || position->has_games;
  PositionKey key = {0x9e3779b97f4a7c15U, 0x94d049bb133111ebU};
  for (gsize i = 0; i < position->n_heaps; i++) {
    if (position->heaps[i] == 0 && skips_empty)
      continue;
    add_to_key(&key, position->heaps[i]);
    if (position->has_games)
      add_to_key(&key, position->games[i]);
  }
  if (position->has_limit)
    add_to_key(&key, position->limit);
  /* The cache picks a bucket by the low bits, which a product mixes least. */
  key.high ^= key.high >> 32;
  return key;
}

/* Plays the move into search->child. The heaps keep their places, as the recent losses need. */
static void make_child(GeneralSearch *search, const Position *position, const Move *move) {
  position_copy(&search->child, position);
  rules_play(search->rules, &search->child, move);
}

/* Like make_child, but puts the child in its canonical form, and returns its key. */
static PositionKey key_of_child(GeneralSearch *search, const Position *position, const Move *move) {
  make_child(search, position, move);
  return make_key(search->rules, &search->child);
}

static guint64 nodes_per_move(const Position *position) {
  return 1 + position->n_heaps / HEAPS_PER_NODE;
}

/* Estimates the cost of searching a position, as the number of ways to lower its heaps. */
static double estimate_cost(const Position *position) {
  double cost = 1;
  for (gsize i = 0; i < position->n_heaps; i++)
    cost *= (double)position->heaps[i] + 1;
  return cost;
}

/* The stack */

/* Replaces the stack by a larger one, of at most a quarter of the memory limit. Returns FALSE if
 * there is no memory for that. */
static gboolean grow_stack(Stack *stack, Effort *effort) {
  gsize most = effort->memory_limit / 4 / FIRST_STACK_BYTES * FIRST_STACK_BYTES;
  gsize size = MIN(MAX(stack->size * STACK_GROWTH_FACTOR, FIRST_STACK_BYTES), most);
  if (size <= stack->size || !effort_reserve_memory(effort, size - stack->size))
    return FALSE;
  gpointer block = g_try_malloc(size);
  if (block == NULL) {
    effort_release_memory(effort, size - stack->size);
    return FALSE;
  }
  g_free(stack->block);
  stack->block = block;
  stack->size = size;
  return TRUE;
}

static void empty_stack(Stack *stack) {
  stack->low = stack->block;
  /* The margin lets even the last, shortened candidate be read as a whole Move. */
  stack->high = stack->block + stack->size - sizeof(Move);
  stack->has_overflowed = FALSE;
}

/* Returns whether this many more bytes fit, and notes an overflow if not. */
static gboolean check_room(Stack *stack, gsize bytes) {
  gboolean fits = bytes <= (gsize)(stack->high - stack->low);
  stack->has_overflowed |= !fits;
  return fits;
}

static gpointer allocate_low(Stack *stack, gsize bytes) {
  stack->low += bytes;
  return stack->low - bytes;
}

/* Pushes a frame with a copy of the position. Returns NULL if it does not fit. */
static Frame *push_frame(Stack *stack, Frame *parent, const Position *position, PositionKey key) {
  gsize heap_bytes = position->n_heaps * sizeof *position->heaps;
  /* The games take a byte each, and what follows them must be aligned. */
  gsize game_bytes = position->has_games ? (position->n_heaps + 7) / 8 * 8 : 0;
  if (position->n_heaps > SEARCH_MAX_HEAPS ||
      !check_room(stack, sizeof(Frame) + heap_bytes + game_bytes))
    return NULL;
  Frame *frame = allocate_low(stack, sizeof(Frame));
  *frame = (Frame){.parent = parent, .high_mark = stack->high, .key = key, .position = *position};
  frame->position.heaps = memcpy(allocate_low(stack, heap_bytes), position->heaps, heap_bytes);
  if (position->has_games)
    frame->position.games =
        memcpy(allocate_low(stack, game_bytes), position->games, position->n_heaps);
  frame->queue = allocate_low(stack, 0);
  return frame;
}

/* Returns the frame's parent. */
static Frame *pop_frame(Stack *stack, Frame *frame) {
  stack->low = (char *)frame;
  stack->high = frame->high_mark;
  return frame->parent;
}

/* Adds a move to the queue of the newest frame. Returns FALSE if it does not fit. */
static gboolean enqueue(Stack *stack, Frame *frame, const Move *move, PositionKey key,
                        double priority) {
  if (!check_room(stack, sizeof(Candidate) + sizeof(QueueEntry)))
    return FALSE;
  stack->high -= offsetof(Candidate, move.takes) + move->n_takes * sizeof(Take);
  gpointer candidate = stack->high;
  memcpy(stack->high, &key, sizeof key);
  memcpy(stack->high + offsetof(Candidate, move), move,
         offsetof(Move, takes) + move->n_takes * sizeof(Take));
  allocate_low(stack, sizeof(QueueEntry));
  gsize place = frame->queue_length++;
  for (; place > 0 && frame->queue[(place - 1) / 2].priority > priority; place = (place - 1) / 2)
    frame->queue[place] = frame->queue[(place - 1) / 2];
  frame->queue[place] = (QueueEntry){priority, candidate};
  return TRUE;
}

/* Removes the first move from a queue that is not empty. It stays valid as long as its frame. */
static const Candidate *dequeue(Frame *frame) {
  QueueEntry *queue = frame->queue;
  const Candidate *first = queue[0].candidate;
  QueueEntry last = queue[--frame->queue_length];
  gsize place = 0;
  for (gsize below = 1; below < frame->queue_length; below = 2 * place + 1) {
    if (below + 1 < frame->queue_length && queue[below + 1].priority < queue[below].priority)
      below++;
    if (last.priority <= queue[below].priority)
      break;
    queue[place] = queue[below];
    place = below;
  }
  queue[place] = last;
  return first;
}

/* Searching */

typedef struct {
  GeneralSearch *search;
  Frame *frame;
  Move *winning;    /* If not NULL, receives a move that is found to win. */
  guint hints_left; /* 0 once the moves are no longer hints. */
  gboolean has_move;
} Expansion;

/* Stops the visit if the move wins, or if the effort or the stack has run out. */
static gboolean look_at_move(const Move *move, gpointer data) {
  Expansion *expansion = data;
  GeneralSearch *search = expansion->search;
  Frame *frame = expansion->frame;
  expansion->has_move = TRUE;
  if (!effort_spend(search->effort, nodes_per_move(&frame->position)))
    return FALSE;
  PositionKey key = key_of_child(search, &frame->position, move);
  Outcome for_opponent = outcome_cache_lookup(&search->cache, key);
  if (for_opponent == OUTCOME_UNKNOWN)
    return enqueue(&search->stack, frame, move, key,
                   expansion->hints_left > 0 ? 0 : estimate_cost(&search->child));
  if (for_opponent == OUTCOME_WIN)
    return TRUE;
  frame->outcome = OUTCOME_WIN;
  if (expansion->hints_left == 0) {
    make_child(search, &frame->position, move);
    recent_losses_add(&search->recent_losses, &search->child);
  }
  if (expansion->winning != NULL)
    move_keep_first(move, expansion->winning);
  return FALSE;
}

static gboolean look_at_hint(const Move *move, gpointer data) {
  Expansion *expansion = data;
  return look_at_move(move, data) && --expansion->hints_left > 0;
}

/* Either decides the newest frame, or queues all its undecided moves. Returns FALSE if it could do
 * neither. A hint is queued twice, and is found in the cache the second time. */
static gboolean expand(GeneralSearch *search, Frame *frame, Move *winning) {
  Expansion expansion = {search, frame, winning, MAX_HINTS, FALSE};
  if (!effort_spend(search->effort, NODES_PER_EXPANSION))
    return FALSE;
  recent_losses_each_move(&search->recent_losses, search->rules, &frame->position, look_at_move,
                          &expansion);
  if (frame->outcome == OUTCOME_WIN)
    return TRUE;
  if (search->hints != NULL && !rules_is_over(search->rules, &frame->position))
    search->hints(search->solver, &frame->position, look_at_hint, &expansion);
  expansion.hints_left = 0;
  if (frame->outcome == OUTCOME_WIN ||
      !rules_each_move(search->rules, &frame->position, look_at_move, &expansion))
    return frame->outcome == OUTCOME_WIN;
  if (!expansion.has_move)
    frame->outcome = search->rules->misere ? OUTCOME_WIN : OUTCOME_LOSS;
  return TRUE;
}

/* Takes the next step in an undecided frame. Returns the frame to go on with, which is a new one if
 * a move needs a search, or NULL if the search must give up. */
static Frame *try_next_move(GeneralSearch *search, Frame *frame) {
  if (frame->queue_length == 0) {
    frame->outcome = OUTCOME_LOSS;
    return frame;
  }
  if (!effort_spend(search->effort, nodes_per_move(&frame->position)))
    return NULL;
  const Candidate *candidate = dequeue(frame);
  frame->current = &candidate->move;
  /* The search of an earlier move may have decided this one. */
  Outcome for_opponent = outcome_cache_lookup(&search->cache, candidate->key);
  if (for_opponent == OUTCOME_LOSS)
    frame->outcome = OUTCOME_WIN;
  if (for_opponent != OUTCOME_UNKNOWN)
    return frame;
  make_child(search, &frame->position, frame->current);
  Frame *child = push_frame(&search->stack, frame, &search->child, candidate->key);
  return child != NULL && expand(search, child, NULL) ? child : NULL;
}

static Outcome search_from(GeneralSearch *search, Frame *root, Move *move) {
  if (!expand(search, root, move))
    return OUTCOME_UNKNOWN;
  for (Frame *frame = root;;) {
    Outcome outcome = frame->outcome;
    if (outcome == OUTCOME_UNKNOWN) {
      frame = try_next_move(search, frame);
      if (frame == NULL)
        return OUTCOME_UNKNOWN;
      continue;
    }
    outcome_cache_store(&search->cache, frame->key, outcome);
    if (frame == root)
      break;
    frame = pop_frame(&search->stack, frame);
    if (outcome == OUTCOME_LOSS)
      frame->outcome = OUTCOME_WIN;
  }
  if (root->outcome == OUTCOME_WIN && root->current != NULL && move != NULL)
    move_keep_first(root->current, move);
  return root->outcome;
}

Outcome general_search_decide(GeneralSearch *search, const Position *position, Move *move) {
  if (position->n_heaps > SEARCH_MAX_HEAPS)
    return OUTCOME_UNKNOWN;
  position_copy(&search->child, position);
  PositionKey key = make_key(search->rules, &search->child);
  /* The cache holds no moves, so a won position is expanded again if its move is wanted. */
  Outcome known = outcome_cache_lookup(&search->cache, key);
  if (known == OUTCOME_LOSS || (known == OUTCOME_WIN && move == NULL))
    return known;
  Stack *stack = &search->stack;
  if (stack->block == NULL && !grow_stack(stack, search->effort))
    return OUTCOME_UNKNOWN;
  /* Frames point into the stack, so a larger one starts again. The cache keeps most of the work. */
  Outcome outcome;
  do {
    empty_stack(stack);
    Frame *root = push_frame(stack, NULL, position, key);
    outcome = root != NULL ? search_from(search, root, move) : OUTCOME_UNKNOWN;
  } while (outcome == OUTCOME_UNKNOWN && stack->has_overflowed &&
           search->effort->status == EFFORT_RUNNING && grow_stack(stack, search->effort));
  return outcome;
}

/* Guessing */

typedef struct {
  GeneralSearch *search;
  const Position *position;
  guint64 moves_left; /* How many more the current visit may look at. */
  Move *best;
  double best_cost; /* 0 until there is a best move. */
} Guess;

/* Of the moves that are not known to lose, keeps the one that leaves the hardest position. That
 * gives the opponent the most room for error, and the least chance to see the end before we do. */
static gboolean consider_guess(const Move *move, gpointer data) {
  Guess *guess = data;
  PositionKey key = key_of_child(guess->search, guess->position, move);
  double cost = estimate_cost(&guess->search->child);
  if (cost > guess->best_cost && outcome_cache_lookup(&guess->search->cache, key) != OUTCOME_WIN) {
    guess->best_cost = cost;
    move_keep_first(move, guess->best);
  }
  return --guess->moves_left > 0;
}

void general_search_guess(GeneralSearch *search, const Position *position, Move *move) {
  if (position->n_heaps > SEARCH_MAX_HEAPS) {
    if (search->hints != NULL)
      search->hints(search->solver, position, move_keep_first, move);
    return;
  }
  Guess guess = {search, position, MAX_HINTS, move, 0};
  if (search->hints != NULL)
    search->hints(search->solver, position, consider_guess, &guess);
  if (guess.best_cost > 0)
    return;
  /* The heaps share the work, so that a huge one does not take it all. */
  guint64 n_moves = GUESS_NODES / nodes_per_move(position);
  for (gsize heap = 0; heap < position->n_heaps && n_moves > 0; heap++) {
    guint64 share = MAX(n_moves / (position->n_heaps - heap), 1);
    guess.moves_left = share;
    rules_each_move_on(search->rules, position, heap, consider_guess, &guess);
    n_moves -= share - guess.moves_left;
  }
}

GeneralSearch *general_search_new(Solver *solver, MoveHints hints) {
  GeneralSearch *search = g_new0(GeneralSearch, 1);
  search->solver = solver;
  search->rules = solver_rules(solver);
  search->effort = solver_effort(solver);
  search->hints = hints;
  outcome_cache_init(&search->cache, search->effort);
  return search;
}

void general_search_free(GeneralSearch *search) {
  outcome_cache_clear(&search->cache);
  effort_release_memory(search->effort, search->stack.size);
  g_free(search->stack.block);
  position_clear(&search->child);
  g_free(search);
}
