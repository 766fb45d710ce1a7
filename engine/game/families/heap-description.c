/* Puts the rules of a heap game into words. They stay short, however many amounts it has. */
#include "game/families/heap-game-private.h"

/* The end of the clause "take N from one heap", for each set of LEAVES_ flags. */
static const char *const conditions[] = {"",
                                         " if that empties it",
                                         " if some remain",
                                         "",
                                         " and split the rest",
                                         " and split any rest",
                                         " if some remain, and split them if you like",
                                         ", and split the rest if you like"};

static void describe_list(const HeapGame *game, GString *out) {
  const TakeRule *rules = game->take_rules;
  guint count = game->n_take_rules;
  if (count <= MAX_TAKE_RULES) {
    for (guint i = 0; i < count; i++)
      g_string_append_printf(out, "%s%u", i > 0 ? " or " : "", rules[i].amount);
    return;
  }
  guint first = rules[0].amount, last = rules[count - 1].amount;
  if (last - first + 1 == count)
    g_string_append_printf(out, "%u to %u", first, last);
  else
    g_string_append_printf(out, "one of a set of %u numbers (%u, %u, %u, ..., %u)", count, first,
                           rules[1].amount, rules[2].amount, last);
}

/* Appends the amounts of one digit of the cycle. */
static void describe_repeating_amount(const HeapGame *game, guint index, GString *out) {
  guint first = game->cycle_start + index, step = game->cycle_length;
  if (step > 1)
    g_string_append_printf(out, "any of %u, %u, %u, ...", first, first + step, first + 2 * step);
  else
    g_string_append_printf(out, "%u or more", first);
}

void heap_game_describe_amounts(const HeapGame *game, GString *out) {
  static const char *const phrases[] = {
      [TAKES_LISTED] = "",
      [TAKES_REPEATING] = "",
      [TAKES_ALL_BUT] = "any number other than ",
      [TAKES_SQUARES] = "a square number",
      [TAKES_CUBES] = "a cube number",
      [TAKES_PRIMES] = "a prime number",
      [TAKES_TERMS] = "",
      [TAKES_UP_TO_HALF] = "at most half of the objects",
      [TAKES_DIVISORS] = "a proper divisor of the heap's size",
  };
  text_append(out, phrases[game->kind]);
  if (game->kind == TAKES_TERMS && game->n_terms == MAX_TERMS)
    text_append(out, "a Fibonacci number");
  else if (game->kind == TAKES_TERMS)
    g_string_append_printf(out, "1 or a power of %" G_GUINT64_FORMAT, game->terms[1]);
  else if (game->kind != TAKES_PRIMES)
    describe_list(game, out);
  gboolean is_first = game->n_take_rules == 0;
  for (guint i = 0; i < game->cycle_length; i++) {
    if (game->cycle[i] == 0)
      continue;
    text_append(out, is_first ? "" : " or ");
    describe_repeating_amount(game, i, out);
    is_first = FALSE;
  }
}

/* Appends a clause for each run of amounts that may leave the same, and each digit of the cycle. */
static void describe_digits(const HeapGame *game, GString *out) {
  gsize start = out->len;
  for (guint i = 0; i < game->n_take_rules; i++) {
    TakeRule rule = game->take_rules[i];
    text_append(out, out->len > start ? "; or " : "");
    if (rule.amount == 0) {
      text_append(out,
                  game->unequal ? "split one heap in two unequal parts" : "split one heap in two");
      continue;
    }
    g_string_append_printf(out, "take %u", rule.amount);
    while (i + 1 < game->n_take_rules && game->take_rules[i + 1].leaves == rule.leaves)
      g_string_append_printf(out, " or %u", game->take_rules[++i].amount);
    g_string_append_printf(out, " from one heap%s", conditions[rule.leaves]);
  }
  for (guint i = 0; i < game->cycle_length; i++) {
    if (game->cycle[i] == 0)
      continue;
    text_append(out, out->len > start ? "; or take " : "take ");
    describe_repeating_amount(game, i, out);
    g_string_append_printf(out, " from one heap%s", conditions[game->cycle[i]]);
  }
}

void heap_game_describe(const Rules *rules, GString *out) {
  const HeapGame *game = heap_game_of(rules);
  /* The title is the name up to any colon, with a capital letter. */
  g_string_append_c(out, g_ascii_toupper(rules->name[0]));
  text_append_length(out, rules->name + 1, strcspn(rules->name + 1, ":"));
  text_append(out, ": ");
  if (heap_game_is_short_list(game) || game->kind == TAKES_REPEATING) {
    describe_digits(game, out);
  } else if (game->kind == TAKES_DIVISORS) {
    text_append(out, "take from one heap a number that divides its size, but not the whole heap");
  } else {
    text_append(out, "take ");
    heap_game_describe_amounts(game, out);
    text_append(out, " from one heap");
  }
  g_string_append_c(out, '.');
}
