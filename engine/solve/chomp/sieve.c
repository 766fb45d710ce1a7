#include "solve/chomp/sieve.h"

#include <math.h>

/* A board of more squares than this is not sieved. Numbering its positions would alone take some
 * milliseconds, during which the clock is not watched. */
#define MAX_SQUARES (1 << 18)
#define MARKS_PER_NODE 4
/* How many marks are made between two calls of effort_spend. */
#define MARKS_PER_BATCH 256
/* Number 0 is the empty board, which is no position. Number 1 is the poisoned square alone. */
#define GAME_OVER 1

typedef struct {
  guint full;   /* The row's length on the board. */
  guint length; /* Its length in the position that is being marked. */
  /* The number of a position is the sum of `weights[length]` over its rows. That entry counts the
   * ways to fill this row and the later ones in which this row is shorter than `length`. */
  guint64 *weights;
} Row;

/* A run of rows that have the same length in the lost position. A move on the first of them cuts
 * them all to that length. So the positions that reach the lost one by such a move are those in
 * which these rows are longer, in any legal way, and all other rows are the same. */
typedef struct {
  Row *first, *last;
  guint length;
  Row *latest; /* The row that was last made longer. Those after it are as in the lost position. */
} Run;

struct Sieve {
  Effort *effort;
  gsize bytes; /* What is reserved of the effort's memory. */
  /* The board's rows are rows[1] to rows[n_rows]. Each row is bounded by the one before, so
   * rows[0] stands before the first and is as long as any. */
  Row *rows;
  gsize n_rows;
  guint64 n_positions;
  guint64 *won; /* One bit for each position. */

  guint64 lost;   /* The number of the latest lost position, or n_positions at the end. */
  Run run;        /* The run that is being marked. Its `first` is NULL between lost positions. */
  guint64 number; /* The number of the position that the rows' lengths spell. */
  guint64 n_marks;
};

/* ---- Numbering ---- */

static gsize count_rows(const Position *position) {
  gsize n_rows = 0;
  while (n_rows < position->n_heaps && position->heaps[n_rows] > 0)
    n_rows++;
  return n_rows;
}

double sieve_count_positions(const Position *board) {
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

gboolean sieve_pay_for_counting(const Position *board, Effort *effort) {
  double n_squares = position_count_objects(board);
  guint64 n_steps = board->n_heaps + (n_squares > MAX_SQUARES ? 0 : (guint64)n_squares);
  return effort_spend(effort, 1 + n_steps / 16);
}

double sieve_count_bytes(const Position *board, double n_positions) {
  double n_rows = (double)count_rows(board);
  double n_weights = position_count_objects(board) + 2 * n_rows;
  return n_positions / 8 + n_weights * sizeof(guint64) + (n_rows + 1) * sizeof(Row) + sizeof(Sieve);
}

/* Fills in the rows from the last to the first. Each has one more weight than it has lengths, which
 * counts all the ways to fill it and the later rows. */
static void number_positions(Sieve *sieve, const Position *board) {
  for (gsize i = sieve->n_rows; i > 0; i--) {
    Row *row = &sieve->rows[i], *next = i < sieve->n_rows ? row + 1 : NULL;
    row->full = (guint)board->heaps[i - 1];
    row->weights = g_new0(guint64, row->full + 2);
    for (guint length = 0; length <= row->full; length++) {
      guint64 n_endings = next != NULL ? next->weights[MIN(length, next->full) + 1] : 1;
      row->weights[length + 1] = row->weights[length] + n_endings;
    }
  }
  sieve->rows[0].length = sieve->rows[1].full;
  sieve->n_positions = sieve->rows[1].weights[sieve->rows[1].full + 1];
}

/* Sets the rows' lengths to the position that has this number. */
static void spell_position(Sieve *sieve, guint64 number) {
  sieve->number = number;
  for (Row *row = sieve->rows + 1; row <= sieve->rows + sieve->n_rows; row++) {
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

static gboolean is_marked(const Sieve *sieve, guint64 number) {
  return (sieve->won[number / 64] >> (number % 64) & 1) != 0;
}

/* Begins the first run, from the row `from` on, that can be longer than it is. If there is none,
 * the lost position is done with. */
static void begin_run(Sieve *sieve, Row *from) {
  Row *end = sieve->rows + sieve->n_rows + 1;
  while (from < end && from->length == MIN(from[-1].length, from->full))
    from++;
  sieve->run = (Run){0};
  if (from == end)
    return;
  Row *last = from;
  while (last + 1 < end && last[1].length == from->length && last[1].full > from->length)
    last++;
  sieve->run = (Run){.first = from, .last = last, .length = from->length, .latest = from - 1};
}

/* Steps the run's rows through their next lengths, as an odometer does, and marks each position.
 * After the last position the rows spell the lost one again, and the next run begins. Returns how
 * many marks were made. */
static guint mark_batch(Sieve *sieve) {
  /* Local copies let the compiler keep these in registers. */
  const Run run = sieve->run;
  guint64 *won = sieve->won, number = sieve->number;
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
  sieve->number = number;
  sieve->run.latest = row;
  if (row < run.first)
    begin_run(sieve, run.last + 1);
  return n_marks;
}

/* Passes over the marked positions to the next lost one, or to the end. Returns FALSE if the effort
 * ran out on the way. */
static gboolean find_next_lost(Sieve *sieve) {
  guint64 number = sieve->lost + 1;
  guint64 word = number / 64, unmarked = ~sieve->won[word] >> (number % 64) << (number % 64);
  /* The bit after the last position is never marked, so this loop ends. */
  while (unmarked == 0) {
    if (word % MARKS_PER_BATCH == 0 && !effort_watch_clock(sieve->effort, 4))
      return FALSE;
    unmarked = ~sieve->won[++word];
  }
  sieve->lost = word * 64 + (guint64)__builtin_ctzll(unmarked);
  if (sieve->lost < sieve->n_positions) {
    spell_position(sieve, sieve->lost);
    begin_run(sieve, sieve->rows + 1);
  }
  return TRUE;
}

gboolean sieve_run(Sieve *sieve) {
  guint64 nodes = 0;
  while (sieve->lost < sieve->n_positions) {
    if (!effort_spend(sieve->effort, nodes))
      return FALSE;
    if (sieve->run.first != NULL) {
      guint n_marks = mark_batch(sieve);
      sieve->n_marks += n_marks;
      nodes = n_marks / MARKS_PER_NODE;
    } else if (find_next_lost(sieve)) {
      nodes = 1 + (sieve->n_rows + sieve->rows[1].full) / 16;
    } else {
      return FALSE;
    }
  }
  return TRUE;
}

/* ---- The rest of the interface ---- */

Sieve *sieve_new(const Position *board, gboolean misere, Effort *effort) {
  double bytes = sieve_count_bytes(board, sieve_count_positions(board));
  if (bytes > (double)effort->memory_limit || !effort_reserve_memory(effort, (gsize)bytes))
    return NULL;
  Sieve *sieve = g_new(Sieve, 1);
  *sieve = (Sieve){.effort = effort, .bytes = (gsize)bytes, .n_rows = count_rows(board)};
  sieve->rows = g_new0(Row, sieve->n_rows + 1);
  number_positions(sieve, board);
  sieve->won = g_try_new0(guint64, sieve->n_positions / 64 + 1);
  if (sieve->won == NULL) {
    sieve_free(sieve);
    return NULL;
  }
  if (misere)
    mark_won(sieve->won, GAME_OVER);
  return sieve;
}

void sieve_free(Sieve *sieve) {
  effort_release_memory(sieve->effort, sieve->bytes);
  for (gsize i = 1; i <= sieve->n_rows; i++)
    g_free(sieve->rows[i].weights);
  g_free(sieve->rows);
  g_free(sieve->won);
  g_free(sieve);
}

gboolean sieve_contains(const Sieve *sieve, const Position *position) {
  for (gsize i = 0; i < position->n_heaps && position->heaps[i] > 0; i++)
    if (i == sieve->n_rows || position->heaps[i] > sieve->rows[i + 1].full)
      return FALSE;
  return TRUE;
}

double sieve_work_left(const Sieve *sieve) {
  if (sieve->lost == sieve->n_positions)
    return 0;
  /* A position may be marked several times, so the marks may come to outnumber the positions. */
  return MAX((double)sieve->n_positions - (double)sieve->n_marks,
             (double)(sieve->n_positions - sieve->lost) / 4);
}

Outcome sieve_outcome(const Sieve *sieve, const Position *position) {
  if (!sieve_contains(sieve, position))
    return OUTCOME_UNKNOWN;
  guint64 number = 0;
  for (gsize i = 0; i < MIN(position->n_heaps, sieve->n_rows); i++)
    number += sieve->rows[i + 1].weights[position->heaps[i]];
  if (is_marked(sieve, number))
    return OUTCOME_WIN;
  return number <= sieve->lost ? OUTCOME_LOSS : OUTCOME_UNKNOWN;
}
