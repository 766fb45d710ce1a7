/* Moore's Nim (1910), in which a move takes from up to K heaps. Write the heaps in binary. The side
 * to move loses exactly when the number of ones in every column is a multiple of K + 1.
 *
 * Misère play differs only in the ending, where no heap is above 1. There the side to move loses
 * when the number of ones is 1 more than a multiple of K + 1. */
#include "game/families/moore.h"
#include "solve/methods/moore-list.h"
#include "solve/methods/sieved.h"

typedef struct {
  guint modulus;     /* K + 1 */
  gsize columns[64]; /* the number of ones in each binary column */
  gsize n_large;     /* the number of heaps above 1 */
} ColumnSums;

/* Adds the ones of at most 255 heaps to the sums. Byte b of counts[bit] counts the column
 * 8 * b + bit, so that one addition serves eight columns and a million heaps take little time. */
static void add_heaps(ColumnSums *sums, const guint64 *heaps, gsize n_heaps) {
  guint64 counts[8] = {0};
  for (gsize i = 0; i < n_heaps; i++) {
    sums->n_large += heaps[i] > 1;
    for (int bit = 0; bit < 8; bit++)
      counts[bit] += (heaps[i] >> bit) & 0x0101010101010101U;
  }
  for (int bit = 0; bit < 8; bit++)
    for (int column = bit; counts[bit] != 0; column += 8, counts[bit] >>= 8)
      sums->columns[column] += counts[bit] & G_MAXUINT8;
}

static ColumnSums sum_columns(const Rules *rules, const Position *position) {
  ColumnSums sums = {.modulus = moore_max_heaps(rules) + 1};
  for (gsize first = 0; first < position->n_heaps; first += G_MAXUINT8)
    add_heaps(&sums, position->heaps + first, MIN(position->n_heaps - first, G_MAXUINT8));
  return sums;
}

/* With at most K heaps above 1, balancing the columns lowers them all to 0 or 1. So in misère play
 * it is the rule of the ending that decides. */
static gboolean reaches_misere_ending(const Rules *rules, const ColumnSums *sums) {
  return rules->misere && sums->n_large < sums->modulus;
}

/* Clears the digit in `column` and all lower ones, and takes the lower ones out of the sums. */
static void lower_heap(guint64 *size, int column, ColumnSums *sums) {
  for (int below = 0; below < column; below++)
    sums->columns[below] -= (*size >> below) & 1;
  guint64 bit = 1ULL << column;
  *size &= ~(bit | (bit - 1));
}

/* Turns `position`, whose sums are given, into a lost position by lowering at most K heaps. Returns
 * how many it lowered, which is 0 if the position was lost already.
 *
 * It goes down the columns. Invariant: the columns above are balanced, at most K heaps have been
 * lowered, and those have only zeros from this column down. A lowered heap stays smaller than it
 * was whatever these digits become, so if there are enough lowered heaps they supply the ones that
 * the column lacks. If not, then excess + n_lowered <= K, and `excess` more heaps can be lowered.
 *
 * For example, take K = 2 and the heaps 111, 101 and 011. The top column has two ones too many, so
 * the first two heaps are lowered to 000. Each other column then has a single one, and the lowered
 * heaps make that three. The result is 011, 011, 011. */
static guint balance_columns(ColumnSums sums, gboolean aims_at_ending, Position *position) {
  gsize lowered[MOVE_MAX_TAKES] = {0};
  guint n_lowered = 0;
  for (int column = 63; column >= 0; column--) {
    guint64 bit = 1ULL << column;
    guint remainder = aims_at_ending && column == 0 ? 1 : 0;
    gsize excess = (sums.columns[column] + sums.modulus - remainder) % sums.modulus;
    gsize n_missing = sums.modulus - excess;
    if (excess > 0 && n_missing <= n_lowered) {
      for (gsize i = 0; i < n_missing; i++)
        position->heaps[lowered[i]] |= bit;
      continue;
    }
    for (gsize heap = 0; excess > 0; heap++) {
      if (position->heaps[heap] & bit) {
        lower_heap(&position->heaps[heap], column, &sums);
        lowered[n_lowered++] = heap;
        excess--;
      }
    }
  }
  return n_lowered;
}

static void find_move_between(const Position *before, const Position *after, Move *move) {
  *move = (Move){0};
  for (gsize i = 0; i < before->n_heaps; i++)
    if (after->heaps[i] < before->heaps[i])
      move->takes[move->n_takes++] = (Take){i, before->heaps[i] - after->heaps[i]};
}

static void solve(Theory *theory, const Position *position, Verdict *verdict) {
  ColumnSums sums = sum_columns(&theory->rules, position);
  g_auto(Position) after = {0};
  position_copy(&after, position);
  gboolean won = balance_columns(sums, reaches_misere_ending(&theory->rules, &sums), &after) > 0;
  verdict->outcome = won ? OUTCOME_WIN : OUTCOME_LOSS;
  if (won)
    find_move_between(position, &after, &verdict->move);
}

static gboolean each_winning_move(Theory *theory, const Position *position, MoveVisitor visit,
                                  gpointer data) {
  Verdict verdict;
  solve(theory, position, &verdict);
  return verdict.outcome == OUTCOME_LOSS ||
         moore_list_winning(&theory->rules, position, theory->effort, visit, data);
}

static void explain(Theory *theory, const Position *position, const Verdict *verdict,
                    GString *out) {
  ColumnSums sums = sum_columns(&theory->rules, position);
  text_append(out, "With the heaps in binary, the ones in each column number:");
  int column = 63;
  while (column >= 0 && sums.columns[column] == 0)
    column--;
  for (; column >= 0; column--)
    g_string_append_printf(out, " %zu", sums.columns[column]);
  if (reaches_misere_ending(&theory->rules, &sums))
    g_string_append_printf(out,
                           ".\nIn the misere ending, whoever leaves only ones, and 1 more of "
                           "them than a multiple of %u, wins.\n",
                           sums.modulus);
  else
    g_string_append_printf(out, ".\nWhoever makes every count a multiple of %u wins, and %s.\n",
                           sums.modulus,
                           verdict->outcome == OUTCOME_WIN ? "a move can" : "they all are already");
}

static gboolean applies_to(const Rules *rules) {
  return rules->family == &family_moore;
}

const Method method_moore = {
    .applies_to = applies_to,
    .has_formula = method_always_has_formula,
    .solve = solve,
    .each_winning_move = each_winning_move,
    .explain = explain,
    .value = sieved_value,
    .each_move_to_value = sieved_each_move_to_value,
    .sieve = &sieve_box,
    .free_tables = sieved_free_tables,
};
