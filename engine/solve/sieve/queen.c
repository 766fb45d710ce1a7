/* The sieve for the values of Wythoff's game. A position is a square of a board, and a move is that
 * of a queen towards the corner. So in each row, the lost square is the first whose column and
 * diagonal have none yet. */
#include <math.h>

#include "solve/sieve/sieve.h"

#define WORDS_PER_NODE 16

/* Each array is a set of bits. */
typedef struct {
  guint64 n_rows, n_columns, words_per_row;
  guint64 *assigned;  /* Row by row, the squares that have a value. */
  guint64 *columns;   /* Those with a lost square in this layer. */
  guint64 *diagonals; /* Likewise. That of a square is its column, plus the rows after its own. */
} Board;

static gsize count_diagonal_words(const Board *board) {
  return board->n_rows / 64 + board->words_per_row + 2;
}

static SieveSize measure(const Sieve *sieve) {
  double n_rows = (double)sieve->bounds.heaps[0] + 1,
         n_columns = (double)sieve->bounds.heaps[1] + 1;
  double n_words = (n_rows + 3) * (n_columns / 64 + 2);
  return (SieveSize){n_rows * n_columns, sizeof(Board) + n_words * sizeof(guint64),
                     n_rows + n_words / WORDS_PER_NODE};
}

static gboolean start(Sieve *sieve) {
  g_assert(sieve->has_values);
  Board *board = sieve->state = g_new0(Board, 1);
  board->n_rows = sieve->bounds.heaps[0] + 1;
  board->n_columns = sieve->bounds.heaps[1] + 1;
  board->words_per_row = board->n_columns / 64 + 1;
  board->assigned = g_try_new0(guint64, board->n_rows * board->words_per_row);
  board->columns = g_new0(guint64, board->words_per_row);
  board->diagonals = g_new0(guint64, count_diagonal_words(board));
  return board->assigned != NULL;
}

static void free_state(gpointer state) {
  Board *board = state;
  g_free(board->assigned);
  g_free(board->columns);
  g_free(board->diagonals);
  g_free(board);
}

static guint64 number_of(const Sieve *sieve, const Position *position) {
  const Board *board = sieve->state;
  guint64 row = position->heaps[0], column = position->heaps[1];
  return row < board->n_rows && column < board->n_columns ? row * board->n_columns + column
                                                          : NOT_INSIDE;
}

static void set_bit(guint64 *bits, guint64 index) {
  bits[index / 64] |= (guint64)1 << (index % 64);
}

static guint64 read_bits(const guint64 *bits, guint64 first) {
  return bits[first / 64] >> (first % 64) | bits[first / 64 + 1] << 1 << (63 - first % 64);
}

static void sieve_row(Sieve *sieve, guint64 row) {
  Board *board = sieve->state;
  guint64 *assigned = board->assigned + row * board->words_per_row;
  guint64 first_diagonal = board->n_rows - 1 - row, word = 0, open = 0;
  for (; open == 0 && word < board->words_per_row; word++)
    open = ~(assigned[word] | board->columns[word] |
             read_bits(board->diagonals, first_diagonal + 64 * word));
  /* No bit beyond the last column is ever set in `assigned` or `columns`, but a diagonal's may be.
   */
  guint64 column = open != 0 ? 64 * (word - 1) + (guint64)__builtin_ctzll(open) : board->n_columns;
  if (column >= board->n_columns)
    return;
  set_bit(assigned, column);
  set_bit(board->columns, column);
  set_bit(board->diagonals, first_diagonal + column);
  sieve_record(sieve, row * board->n_columns + column);
}

static gboolean run(Sieve *sieve, guint64 number) {
  const Board *board = sieve->state;
  for (guint64 row = sieve->n_passed / board->n_columns; sieve->n_passed <= number; row++) {
    if (!effort_spend(sieve->effort, 1 + board->words_per_row / WORDS_PER_NODE))
      return FALSE;
    sieve_row(sieve, row);
    sieve->n_passed += board->n_columns;
  }
  return TRUE;
}

static void restart(Sieve *sieve) {
  Board *board = sieve->state;
  memset(board->columns, 0, board->words_per_row * sizeof(guint64));
  memset(board->diagonals, 0, count_diagonal_words(board) * sizeof(guint64));
}

const SieveShape sieve_queen = {
    .measure = measure,
    .start = start,
    .free_state = free_state,
    .number = number_of,
    .run = run,
    .restart = restart,
};
