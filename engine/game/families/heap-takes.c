/* The amounts that each kind of heap game may take, and the iterator over the moves on a heap. */
#include <math.h>

#include "base/primes.h"
#include "game/families/heap-game-private.h"

/* The largest number whose cube fits in 64 bits. */
#define MAX_CUBE_ROOT 2642245

/* The square root, rounded down. A double is too coarse for 64 bits, so its estimate is
 * corrected. */
static guint64 integer_sqrt(guint64 number) {
  guint64 root = MIN((guint64)sqrt((double)number), G_MAXUINT32);
  while (root * root > number)
    root--;
  while (root < G_MAXUINT32 && (root + 1) * (root + 1) <= number)
    root++;
  return root;
}

static guint64 integer_cbrt(guint64 number) {
  guint64 root = MIN((guint64)cbrt((double)number) + 1, MAX_CUBE_ROOT);
  while (root * root * root > number)
    root--;
  return root;
}

/* How many of the take rules are for at most this amount. */
static guint count_rules_up_to(const HeapGame *game, guint64 amount) {
  guint low = 0, high = game->n_take_rules;
  while (low < high) {
    guint middle = (low + high) / 2;
    if (game->take_rules[middle].amount <= amount)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static guint listed_leaves(const HeapGame *game, guint64 amount) {
  guint count = count_rules_up_to(game, amount);
  gboolean is_listed = count > 0 && game->take_rules[count - 1].amount == amount;
  return is_listed ? game->take_rules[count - 1].leaves : 0;
}

/* The amount with this index among those that are not listed. Below the rule with index i, there
 * are amount - 1 - i of them, so a binary search finds how many rules come before it. */
static guint64 nth_unlisted(const HeapGame *game, guint64 index) {
  guint low = 0, high = game->n_take_rules;
  while (low < high) {
    guint middle = (low + high) / 2;
    if ((guint)game->take_rules[middle].amount - 1 - middle <= index)
      low = middle + 1;
    else
      high = middle;
  }
  return index + 1 + low;
}

guint64 heap_game_count_amounts(const HeapGame *game, guint64 size) {
  guint count = 0;
  switch (game->kind) {
  case TAKES_ALL_BUT:
    return size - count_rules_up_to(game, size);
  case TAKES_SQUARES:
    return integer_sqrt(size);
  case TAKES_CUBES:
    return integer_cbrt(size);
  case TAKES_UP_TO_HALF:
    return size / 2;
  case TAKES_TERMS:
    while (count < game->n_terms && game->terms[count] <= size)
      count++;
    return count;
  default:
    return count_rules_up_to(game, size);
  }
}

/* As heap_game_nth_amount, but returns 0 if there is no such amount within 64 bits. */
static inline guint64 nth_amount(const HeapGame *game, guint64 index) {
  guint64 number = index + 1;
  switch (game->kind) {
  case TAKES_SQUARES:
    return number <= G_MAXUINT32 ? number * number : 0;
  case TAKES_CUBES:
    return number <= MAX_CUBE_ROOT ? number * number * number : 0;
  case TAKES_ALL_BUT:
    return nth_unlisted(game, index);
  case TAKES_UP_TO_HALF:
    return number;
  case TAKES_TERMS:
    return index < game->n_terms ? game->terms[index] : 0;
  default:
    return index < game->n_take_rules ? game->take_rules[index].amount : 0;
  }
}

guint64 heap_game_nth_amount(const HeapGame *game, guint64 index) {
  return nth_amount(game, index);
}

/* For a game that may leave any rest. The amount must be positive. */
static gboolean may_take(const HeapGame *game, guint64 size, guint64 amount) {
  switch (game->kind) {
  case TAKES_PRIMES:
    return primes_contain(amount);
  case TAKES_DIVISORS:
    return amount < size && size % amount == 0;
  case TAKES_UP_TO_HALF:
    return amount <= size / 2;
  default:
    return heap_game_count_amounts(game, amount) > heap_game_count_amounts(game, amount - 1);
  }
}

guint heap_game_leaves(const HeapGame *game, guint64 size, guint64 amount) {
  if (game->kind == TAKES_REPEATING && amount >= game->cycle_start)
    return game->cycle[(amount - game->cycle_start) % game->cycle_length];
  if (game->kind == TAKES_LISTED || game->kind == TAKES_REPEATING)
    return listed_leaves(game, amount);
  return amount > 0 && may_take(game, size, amount) ? LEAVES_NOTHING | LEAVES_ONE : 0;
}

/* Sets the iterator to the first move that takes `amount`. Returns FALSE if there is none. */
static inline gboolean begin_take(const HeapGame *game, guint64 size, guint64 amount, guint leaves,
                                  HeapMove *move) {
  guint64 rest = size - amount;
  move->take = amount;
  gboolean may_stay_whole = (leaves & leaves_flag(rest, 0)) != 0;
  gboolean may_split = (leaves & LEAVES_TWO) != 0 && rest > 0;
  move->split = may_stay_whole ? 0 : 1;
  /* Subtracting 1 excludes the split into equal halves, where the parts must be unequal. */
  move->last_split = may_split ? (rest - game->unequal) / 2 : 0;
  return move->split <= move->last_split;
}

static inline gboolean next_listed_take(const HeapGame *game, guint64 size, HeapMove *move) {
  while (move->next_rule < game->n_take_rules && game->take_rules[move->next_rule].amount <= size) {
    TakeRule rule = game->take_rules[move->next_rule++];
    if (begin_take(game, size, rule.amount, rule.leaves, move))
      return TRUE;
  }
  return FALSE;
}

/* Tries each amount after the current one, and after `listed_up_to`. */
static gboolean next_take_by_trial(const HeapGame *game, guint64 size, guint64 listed_up_to,
                                   HeapMove *move) {
  for (guint64 amount = MAX(move->take, listed_up_to); amount < size;) {
    /* A cycle that can only empty a heap would have no move for a long way. */
    amount = game->cycle_leaves == LEAVES_NOTHING ? size : amount + 1;
    if (begin_take(game, size, amount, heap_game_leaves(game, size, amount), move))
      return TRUE;
  }
  return FALSE;
}

/* Returns the least divisor of `size` above `after`, or 0 if that would be the size itself. */
static guint64 next_divisor(guint64 size, guint64 after) {
  if (after == 0)
    return size > 1 ? 1 : 0;
  guint64 divisor = after + 1;
  for (; divisor * divisor <= size; divisor++)
    if (size % divisor == 0)
      return divisor;
  /* Beyond the square root, it is quicker to go down through the quotients. */
  for (guint64 quotient = size / divisor; quotient > 1; quotient--)
    if (size % quotient == 0)
      return size / quotient;
  return 0;
}

gboolean heap_game_next_take(const Rules *rules, guint64 size, HeapMove *move) {
  const HeapGame *game = heap_game_of(rules);
  if (G_LIKELY(game->kind == TAKES_LISTED))
    return next_listed_take(game, size, move);
  if (game->kind == TAKES_REPEATING || game->kind == TAKES_PRIMES) {
    guint64 listed_up_to = game->kind == TAKES_PRIMES ? MAX_SET_MEMBER : game->cycle_start - 1;
    return next_listed_take(game, size, move) || next_take_by_trial(game, size, listed_up_to, move);
  }
  move->take = game->kind == TAKES_DIVISORS ? next_divisor(size, move->take)
                                            : nth_amount(game, move->next_rule++);
  return move->take > 0 && move->take <= (game->kind == TAKES_UP_TO_HALF ? size / 2 : size);
}
