#include "solve/misere/search.h"

#include "game/families/heap-game.h"
#include "solve/outcome-cache.h"

#define MAX_DEPTH 4000
/* The limit on different heap sizes in the position that the search starts from. */
#define MAX_ROOT_GROUPS 1000
/* How many moves are looked at to make a guess. */
#define MAX_GUESS_MOVES 5000
/* A long line of play leaves thousands of groups, so a pass over them must be paid for. */
#define GROUPS_PER_NODE 32

/* All the heaps of one size. The count may fall to 0 while a move is being tried. */
typedef struct {
  guint64 size, count;
} HeapGroup;

/* What can be known about a position after a move without making the move. */
typedef struct {
  PositionKey key;    /* The sum of a random key for each heap, so their order does not matter. */
  guint nimsum;       /* The XOR of those of the heaps' nim-values that are known. */
  gint64 n_uncovered; /* The number of heaps that the quotient does not cover. */
} Summary;

/* The moves of a position are tried in three passes, the most promising first. */
typedef enum {
  PASS_NO_SEARCH,  /* Moves to positions that the quotient covers, or that are in the cache. */
  PASS_NORMAL_WIN, /* Moves that would win in normal play. */
  PASS_OTHER,
  N_PASSES
} Pass;

/* One position on the line of play that is being searched, and how far its moves have been tried.
 * These are kept in an array, because thousands of recursive calls would overflow a small stack. */
typedef struct {
  Summary summary;
  guint n_groups; /* The position is made of this many of the search's groups. */
  gboolean has_move;
  Pass pass;
  HeapGroup *group; /* The group whose moves are being tried, or NULL before the first. */
  Summary others;   /* The position without one heap of that group. */
  HeapMove move;
  HeapGroup *parts[2]; /* While the move is made: the groups of the heaps that it left, or NULL. */
} Frame;

struct Search {
  const Rules *rules;
  Effort *effort;
  const Quotient *quotient;
  const Sequence *values;
  OutcomeCache cache;
  /* The current position, without the heaps that have no move. A move adds at most two groups. */
  HeapGroup groups[MAX_ROOT_GROUPS + 2 * MAX_DEPTH + 4];
  guint n_groups;
  Frame *frames; /* Room for MAX_DEPTH of them. The root's is the first. */
  /* The last move that was found to win or was guessed, and the size of its heap. The root is
   * decided last, so in the end this is the root's move. */
  guint64 best_heap_size;
  HeapMove best_move;
};

static gboolean heap_has_move(const Search *search, guint64 size) {
  return size >= search->rules->min_movable_heap && heap_game_has_move(search->rules, size);
}

/* Returns the summary with one heap added if `sign` is 1, or removed if it is -1. */
static Summary update_summary(const Search *search, Summary summary, guint64 size, int sign) {
  if (!heap_has_move(search, size))
    return summary;
  /* The halves of a heap's key come from two unrelated seeds. */
  summary.key.high += (guint64)sign * random_next(&(Random){size});
  summary.key.low += (guint64)sign * random_next(&(Random){~size * 0xd1342543de82ef95U});
  if (sequence_covers(search->values, size))
    summary.nimsum ^= sequence_get(search->values, size);
  if (!sequence_covers(&search->quotient->elements, size))
    summary.n_uncovered += sign;
  return summary;
}

/* `others` describes the position without the heap of this size, on which the move is made. */
static Summary summary_after_move(const Search *search, Summary others, guint64 size,
                                  const HeapMove *move) {
  Summary with_first_part = update_summary(search, others, size - move->take - move->split, 1);
  return update_summary(search, with_first_part, move->split, 1);
}

/* Adds a heap to the current position and returns its group, or NULL if the heap has no move. */
static HeapGroup *add_heap(Search *search, guint64 size) {
  if (!heap_has_move(search, size))
    return NULL;
  guint i = 0;
  while (i < search->n_groups && search->groups[i].size != size)
    i++;
  if (i == search->n_groups)
    search->groups[search->n_groups++] = (HeapGroup){size, 0};
  search->groups[i].count++;
  return &search->groups[i];
}

/* The outcome of the current position, all of whose heaps the quotient must cover. */
static Outcome outcome_from_quotient(const Search *search) {
  const Monoid *monoid = search->quotient->monoid;
  guint product = MONOID_IDENTITY;
  for (guint i = 0; i < search->n_groups; i++) {
    const HeapGroup *group = &search->groups[i];
    if (group->count == 0)
      continue;
    /* Multiply by the heap's element to the power of the count, by repeated squaring. */
    guint power = sequence_get(&search->quotient->elements, group->size);
    for (guint64 count = group->count; count > 0; count /= 2) {
      if (count % 2 == 1)
        product = monoid_multiply(monoid, product, power);
      power = monoid_multiply(monoid, power, power);
    }
  }
  return monoid_is_lost(monoid, product) ? OUTCOME_LOSS : OUTCOME_WIN;
}

/* Makes the frame's move in the current position. */
static void make_move(Search *search, Frame *frame) {
  const HeapMove *move = &frame->move;
  frame->group->count--;
  frame->parts[0] = add_heap(search, frame->group->size - move->take - move->split);
  frame->parts[1] = add_heap(search, move->split);
  effort_spend(search->effort, search->n_groups / GROUPS_PER_NODE);
}

static void unmake_move(Search *search, const Frame *frame) {
  for (gsize i = 0; i < G_N_ELEMENTS(frame->parts); i++)
    if (frame->parts[i] != NULL)
      frame->parts[i]->count--;
  frame->group->count++;
  search->n_groups = frame->n_groups;
}

/* The pass in which a move is made, unless the cache has its outcome. */
static Pass pass_of(Summary after) {
  if (after.n_uncovered == 0)
    return PASS_NO_SEARCH;
  return after.nimsum == 0 ? PASS_NORMAL_WIN : PASS_OTHER;
}

static void set_best_move(Search *search, const HeapGroup *group, const HeapMove *move) {
  search->best_heap_size = group->size;
  search->best_move = *move;
}

/* Goes on to the next group that has a heap. Each pass takes the groups from the last to the first.
 * Returns FALSE after the last pass. */
static gboolean next_group(Search *search, Frame *frame) {
  guint index = frame->group == NULL ? frame->n_groups : (guint)(frame->group - search->groups);
  guint n_skipped = 0;
  while (frame->pass < N_PASSES) {
    if (index == 0) {
      frame->pass++;
      index = frame->n_groups;
    } else if (search->groups[--index].count > 0) {
      break;
    } else {
      n_skipped++;
    }
  }
  effort_spend(search->effort, n_skipped / GROUPS_PER_NODE);
  if (frame->pass == N_PASSES)
    return FALSE;
  frame->group = &search->groups[index];
  frame->others = update_summary(search, frame->summary, frame->group->size, -1);
  frame->move = (HeapMove){0};
  return TRUE;
}

/* Goes on to the frame's next move. Returns FALSE if none is left in any pass. */
static gboolean next_move(Search *search, Frame *frame) {
  while (frame->group == NULL || !heap_game_next(search->rules, frame->group->size, &frame->move))
    if (!next_group(search, frame))
      return FALSE;
  frame->has_move = TRUE;
  return TRUE;
}

/* Tries the frame's moves from where it left off. Returns the outcome if that decides it. Otherwise
 * either the effort has run out, or the frame's move needs a search and leads to `after`. */
static Outcome try_moves(Search *search, Frame *frame, Summary *after) {
  while (next_move(search, frame)) {
    if (!effort_spend(search->effort, 1))
      return OUTCOME_UNKNOWN;
    *after = summary_after_move(search, frame->others, frame->group->size, &frame->move);
    /* The first pass looks every move up in the cache. The others skip all but their own. */
    gboolean is_in_this_pass = frame->pass == pass_of(*after);
    if (!is_in_this_pass && frame->pass != PASS_NO_SEARCH)
      continue;
    Outcome for_opponent = OUTCOME_UNKNOWN;
    if (after->n_uncovered > 0) {
      for_opponent = outcome_cache_lookup(&search->cache, after->key);
    } else if (is_in_this_pass && search->quotient->monoid != NULL) {
      make_move(search, frame);
      for_opponent = outcome_from_quotient(search);
      unmake_move(search, frame);
    }
    if (for_opponent == OUTCOME_LOSS)
      return OUTCOME_WIN;
    if (for_opponent == OUTCOME_UNKNOWN && is_in_this_pass)
      return OUTCOME_UNKNOWN;
  }
  /* No move wins. In misère play, a player who has no move at all has won. */
  return frame->has_move ? OUTCOME_LOSS : OUTCOME_WIN;
}

/* Records the outcome of the frame's position. A win with moves is a win by the frame's move. */
static void record_outcome(Search *search, const Frame *frame, Outcome outcome) {
  if (outcome == OUTCOME_WIN && frame->has_move)
    set_best_move(search, frame->group, &frame->move);
  outcome_cache_store(&search->cache, frame->summary.key, outcome);
}

/* Returns the outcome of the current position, which `summary` describes, and caches it. The moves
 * of all frames before the current one are made, and they are all taken back at the end. */
static Outcome decide(Search *search, Summary summary) {
  Frame *root = search->frames, *frame = root;
  *frame = (Frame){.summary = summary, .n_groups = search->n_groups};
  Outcome outcome = OUTCOME_UNKNOWN; /* Of the current frame. */
  for (;;) {
    Summary after = {0};
    if (outcome == OUTCOME_UNKNOWN)
      outcome = try_moves(search, frame, &after);
    if (outcome != OUTCOME_UNKNOWN) {
      record_outcome(search, frame, outcome);
      if (frame == root)
        return outcome;
      unmake_move(search, --frame);
      /* A move to a lost position wins. After any other, the frame has more moves to try. */
      outcome = outcome == OUTCOME_LOSS ? OUTCOME_WIN : OUTCOME_UNKNOWN;
    } else if (search->effort->status == EFFORT_RUNNING && frame - root < MAX_DEPTH - 1) {
      make_move(search, frame++);
      *frame = (Frame){.summary = after, .n_groups = search->n_groups};
    } else {
      break;
    }
  }
  while (frame > root)
    unmake_move(search, --frame);
  return OUTCOME_UNKNOWN;
}

/* Sets the best move to one that the search has not refuted, preferring one that wins in normal
 * play. Returns FALSE if it finds none, or if some heap's nim-value is unknown. */
static gboolean guess_move(Search *search, Summary summary) {
  Pass best_pass = N_PASSES;
  for (guint i = 0; i < search->n_groups; i++) {
    const HeapGroup *group = &search->groups[i];
    if (!sequence_covers(search->values, group->size))
      return FALSE;
    Summary others = update_summary(search, summary, group->size, -1);
    guint max_moves = MAX_GUESS_MOVES / search->n_groups;
    HeapMove move = {0};
    for (guint n = 0; n < max_moves && heap_game_next(search->rules, group->size, &move); n++) {
      Summary after = summary_after_move(search, others, group->size, &move);
      /* A move to a covered position is no guess: the search tries those before any other. */
      if (after.n_uncovered > 0 && pass_of(after) < best_pass &&
          outcome_cache_lookup(&search->cache, after.key) != OUTCOME_WIN) {
        best_pass = pass_of(after);
        set_best_move(search, group, &move);
      }
    }
  }
  return best_pass != N_PASSES;
}

/* Makes `position` the current position, and adds its heaps to `summary`. Returns FALSE if it has
 * too many different heaps or too large a heap, or if the effort ran out. */
static gboolean load_position(Search *search, const Position *position, Summary *summary) {
  search->n_groups = 0;
  for (gsize i = 0; i < position->n_heaps; i++) {
    if (search->n_groups == MAX_ROOT_GROUPS ||
        heap_game_is_too_large(heap_game_of(search->rules), position->heaps[i]))
      return FALSE;
    /* Each heap is compared with every group, and 64 comparisons count as a node. */
    if (i % 64 == 63 && !effort_spend(search->effort, search->n_groups))
      return FALSE;
    if (!effort_watch_clock(search->effort, 1))
      return FALSE;
    *summary = update_summary(search, *summary, position->heaps[i], 1);
    add_heap(search, position->heaps[i]);
  }
  return TRUE;
}

Outcome search_run(Search *search, const Position *position, Move *move) {
  Summary summary = {0};
  if (!load_position(search, position, &summary))
    return OUTCOME_UNKNOWN;
  /* The cache holds no moves, so a position that it knows to be won is searched again. */
  Outcome outcome = outcome_cache_lookup(&search->cache, summary.key);
  if (outcome != OUTCOME_LOSS)
    outcome = decide(search, summary);
  if (outcome == OUTCOME_WIN || (outcome == OUTCOME_UNKNOWN && guess_move(search, summary))) {
    gsize heap = 0;
    while (position->heaps[heap] != search->best_heap_size)
      heap++;
    heap_move_to_move(&search->best_move, heap, move);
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
  search->frames = g_new(Frame, MAX_DEPTH);
  outcome_cache_init(&search->cache, effort);
  return search;
}

void search_free(Search *search) {
  outcome_cache_clear(&search->cache);
  g_free(search->frames);
  g_free(search);
}
