/* The sieve for games whose positions are rows, none longer than the one before. In Chomp those are
 * the heaps. In Staircase Nim row i is the total of the heaps from i on, and a move shortens one
 * row, but not below the next.
 *
 * The positions are numbered in dictionary order, with one bit for each. The sieve works as that of
 * Eratosthenes does: it marks as won every position that can move to the latest lost one, and the
 * first position that is not marked is the next. Fewer than 1 in 100 is lost on a large board. */
#include <math.h>

#include "solve/sieve/sieve.h"

/* A board of more squares than this is not sieved. Numbering its positions would alone take some
 * milliseconds, during which the clock is not watched. */
#define MAX_SQUARES (1 << 18)
#define MARKS_PER_NODE 4
/* How many marks are made between two calls of effort_spend. */
#define MARKS_PER_BATCH 256

typedef struct {
  guint full;   /* The row's length on the board. */
  guint length; /* Its length in the position that is being marked. */
  /* The number of a position is the sum of `weights[length]` over its rows. That entry counts the
   * ways to fill this row and the later ones in which this row is shorter than `length`. */
  guint64 *weights;
} Row;

/* A run of rows that have the same length in the lost position. In Chomp a move on the first of
 * them cuts them all to that length, and on a staircase a run is one row. So the positions that
 * reach the lost one by such a move are those in which these rows are longer, in any legal way, and
 * all other rows are the same. */
typedef struct {
  Row *first, *last;
  guint length;
  Row *latest; /* The row that was last made longer. Those after it are as in the lost position. */
} Run;

typedef struct {
  gboolean is_chomp;
  /* The board's rows are rows[1] to rows[n_rows]. Each row is bounded by the one before, so
   * rows[0] stands before the first and is as long as any. */
  Row *rows;
  gsize n_rows, n_words;
  guint64 *won;      /* One bit for each position, and one after the last, which is never set. */
  guint64 *assigned; /* If the sieve has values: the positions that have one. */

  Run run;        /* The run that is being marked. Its `first` is NULL between lost positions. */
  guint64 number; /* The number of the position that the rows' lengths spell. */
} Board;

/* ---- Numbering ---- */

static gboolean is_chomp(const Rules *rules) {
  return rules_heap_order(rules) == HEAPS_LARGEST_FIRST;
}

static gsize count_rows(const Position *position) {
  gsize n_rows = 0;
  while (n_rows < position->n_heaps && position->heaps[n_rows] > 0)
    n_rows++;
  return n_rows;
}

static double count_positions(const Position *board) {
  if (position_count_objects(board) > MAX_SQUARES)
    return INFINITY;
  /* ways[length] counts the ways to fill the rows from here on, with this one at most so long. */
  g_autofree double *ways = g_new0(double, board->heaps[0] + 1);
  guint64 later_length = 0;
  ways[0] = 1;
  for (gsize row = count_rows(board); row-- > 0; later_length = board->heaps[row]) {
    double all_later = ways[later_length];
    for (guint64 length = 1; length <= board->heaps[row]; length++)
      ways[length] = ways[length - 1] + (length <= later_length ? ways[length] : all_later);
  }
  return ways[board->heaps[0]];
}

static void outline(const Rules *rules, const Position *position, Position *bounds) {
  position_copy(bounds, position);
  for (gsize i = bounds->n_heaps - 1; i > 0 && !is_chomp(rules); i--)
    bounds->heaps[i - 1] += bounds->heaps[i];
  bounds->n_heaps = count_rows(bounds);
}

static SieveSize measure(const Sieve *sieve) {
  const Position *bounds = &sieve->bounds;
  double n_positions = count_positions(bounds), n_rows = (double)bounds->n_heaps;
  double n_weights = position_count_objects(bounds) + 2 * n_rows;
  return (SieveSize){n_positions,
                     (n_positions / 8 + 8) * (sieve->has_values ? 2 : 1) +
                         n_weights * sizeof(guint64) + (n_rows + 1) * sizeof(Row) + sizeof(Board),
                     n_positions};
}

static guint64 number_of(const Sieve *sieve, const Position *position) {
  const Board *board = sieve->state;
  guint64 number = 0, length = 0;
  for (gsize i = position->n_heaps; i-- > 0;) {
    length = position->heaps[i] + (board->is_chomp ? 0 : length);
    if (length == 0)
      continue;
    if (i >= board->n_rows || length > board->rows[i + 1].full)
      return NOT_INSIDE;
    number += board->rows[i + 1].weights[length];
  }
  return number;
}

/* Fills in the rows from the last to the first. Each has one more weight than it has lengths, which
 * counts all the ways to fill it and the later rows. */
static void number_positions(Board *board, const Position *bounds) {
  for (gsize i = board->n_rows; i > 0; i--) {
    Row *row = &board->rows[i], *next = i < board->n_rows ? row + 1 : NULL;
    row->full = (guint)bounds->heaps[i - 1];
    row->weights = g_new0(guint64, row->full + 2);
    for (guint length = 0; length <= row->full; length++) {
      guint64 n_endings = next != NULL ? next->weights[MIN(length, next->full) + 1] : 1;
      row->weights[length + 1] = row->weights[length] + n_endings;
    }
  }
  board->rows[0].length = board->rows[1].full;
}

/* Sets the rows' lengths to the position that has this number. */
static void spell_position(Board *board, guint64 number) {
  board->number = number;
  for (Row *row = board->rows + 1; row <= board->rows + board->n_rows; row++) {
    row->length = MIN(row[-1].length, row->full);
    while (row->weights[row->length] > number)
      row->length--;
    number -= row->weights[row->length];
  }
}

/* ---- Marking ---- */

static inline void mark_won(guint64 *won, guint64 number) {
  won[number / 64] |= (guint64)1 << (number % 64);
}

static gboolean is_marked(const Board *board, guint64 number) {
  return (board->won[number / 64] >> (number % 64) & 1) != 0;
}

/* Begins the first run, from the row `from` on, that can be longer than it is. If there is none,
 * the lost position is done with. */
static void begin_run(Board *board, Row *from) {
  Row *end = board->rows + board->n_rows + 1;
  while (from < end && from->length == MIN(from[-1].length, from->full))
    from++;
  board->run = (Run){0};
  if (from == end)
    return;
  Row *last = from;
  while (board->is_chomp && last + 1 < end && last[1].length == from->length &&
         last[1].full > from->length)
    last++;
  board->run = (Run){.first = from, .last = last, .length = from->length, .latest = from - 1};
}

/* Steps the run's rows through their next lengths, as an odometer does, and marks each position.
 * After the last position the rows spell the lost one again, and the next run begins. Returns how
 * many marks were made. */
static guint mark_batch(Board *board) {
  /* Local copies let the compiler keep these in registers. */
  const Run run = board->run;
  guint64 *won = board->won, number = board->number;
  Row *row = run.latest;
  guint n_marks = 0;
  while (n_marks < MARKS_PER_BATCH) {
    if (row < run.last)
      row++;
    while (row >= run.first && row->length == MIN(row[-1].length, row->full)) {
      number -= row->weights[row->length] - row->weights[run.length];
      row->length = run.length;
      row--;
    }
    if (row < run.first)
      break;
    /* The last row runs through all its lengths at once, which is where most marks are made. */
    const guint64 *weights = row->weights;
    guint from = row->length, to = row == run.last ? MIN(row[-1].length, row->full) : from + 1;
    number -= weights[from];
    for (guint length = from + 1; length <= to; length++)
      mark_won(won, number + weights[length]);
    number += weights[to];
    row->length = to;
    n_marks += to - from;
  }
  board->number = number;
  board->run.latest = row;
  if (row < run.first)
    begin_run(board, run.last + 1);
  return n_marks;
}

/* Passes over the marked positions to the next lost one, or to the end. Returns FALSE if the effort
 * ran out on the way. */
static gboolean find_next_lost(Sieve *sieve) {
  Board *board = sieve->state;
  guint64 word = sieve->n_passed / 64, bit = sieve->n_passed % 64;
  guint64 unmarked = ~board->won[word] >> bit << bit;
  while (unmarked == 0) {
    if (word % MARKS_PER_BATCH == 0 && !effort_watch_clock(sieve->effort, 4))
      return FALSE;
    unmarked = ~board->won[++word];
  }
  guint64 lost = word * 64 + (guint64)__builtin_ctzll(unmarked);
  sieve->n_passed = MIN(lost + 1, sieve->n_positions);
  if (lost == sieve->n_positions)
    return TRUE;
  if (sieve->has_values) {
    mark_won(board->assigned, lost);
    sieve_record(sieve, lost);
  }
  spell_position(board, lost);
  begin_run(board, board->rows + 1);
  return TRUE;
}

static gboolean run(Sieve *sieve, guint64 number) {
  Board *board = sieve->state;
  guint64 nodes = 0;
  while (sieve->n_passed <= number) {
    if (!effort_spend(sieve->effort, nodes))
      return FALSE;
    if (board->run.first != NULL)
      nodes = mark_batch(board) / MARKS_PER_NODE;
    else if (find_next_lost(sieve))
      nodes = 1 + (board->n_rows + board->rows[1].full) / 16;
    else
      return FALSE;
  }
  return TRUE;
}

/* ---- The rest of the interface ---- */

static gboolean start(Sieve *sieve) {
  Board *board = sieve->state = g_new0(Board, 1);
  board->is_chomp = is_chomp(sieve->rules);
  board->n_rows = sieve->bounds.n_heaps;
  board->rows = g_new0(Row, board->n_rows + 1);
  number_positions(board, &sieve->bounds);
  board->n_words = sieve->n_positions / 64 + 1;
  board->won = g_try_new0(guint64, board->n_words);
  board->assigned = sieve->has_values ? g_try_new0(guint64, board->n_words) : NULL;
  if (board->won == NULL || (sieve->has_values && board->assigned == NULL))
    return FALSE;
  /* In Chomp the empty board is no position, and the game ends at number 1. In misère play the end
   * is won, although it reaches no lost position. */
  guint end = board->is_chomp ? 1 : 0;
  board->won[0] = end | (sieve->rules->misere ? 1U << end : 0);
  if (sieve->has_values)
    board->assigned[0] = board->won[0];
  return TRUE;
}

static void free_state(gpointer state) {
  Board *board = state;
  for (gsize i = 1; i <= board->n_rows; i++)
    g_free(board->rows[i].weights);
  g_free(board->rows);
  g_free(board->won);
  g_free(board->assigned);
  g_free(board);
}

static void restart(Sieve *sieve) {
  Board *board = sieve->state;
  memcpy(board->won, board->assigned, board->n_words * sizeof *board->won);
  board->run = (Run){0};
}

static Outcome outcome(const Sieve *sieve, guint64 number) {
  if (is_marked(sieve->state, number))
    return OUTCOME_WIN;
  return number < sieve->n_passed ? OUTCOME_LOSS : OUTCOME_UNKNOWN;
}

const SieveShape sieve_rows = {
    .ignores_empty_end = TRUE,
    .outline = outline,
    .measure = measure,
    .start = start,
    .free_state = free_state,
    .number = number_of,
    .run = run,
    .restart = restart,
    .outcome = outcome,
};
