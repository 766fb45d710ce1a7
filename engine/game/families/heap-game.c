#include "game/families/heap-game.h"

#include <math.h>

#include "game/family.h"

#define MOST_DIGITS 32
#define LARGEST_MEMBER 1000000
#define SUBTRACT "subtract:"

static void add_rule(Rules *rules, guint64 amount, guint leaves) {
  rules->takes[rules->n_takes++] = (TakeRule){(guint32)amount, leaves};
}

static gboolean parse_code(Rules *rules, const char *code, GError **error) {
  const char *digits = strchr(code, '.');
  if (digits == NULL || digits - code > 1 || strchr("04.", code[0]) == NULL ||
      digits[1 + strspn(digits + 1, "01234567")] != '\0' || strlen(digits + 1) > MOST_DIGITS)
    return input_error(error,
                       "an octal code is 0. or 4. and then up to %d digits from 0 to 7, like 0.77",
                       MOST_DIGITS);
  if (code[0] == '4')
    add_rule(rules, 0, LEAVES_TWO);
  for (guint take = 1; digits[take] != '\0'; take++)
    if (digits[take] != '0')
      add_rule(rules, take, (guint)(digits[take] - '0'));
  return rules->n_takes > 0 || input_error(error, "that code allows no move at all");
}

static int by_amount(const void *a, const void *b) {
  return (int)((const TakeRule *)a)->amount - (int)((const TakeRule *)b)->amount;
}

static gboolean parse_set(Rules *rules, const char *set, GError **error) {
  rules->squares = g_str_equal(set, "squares");
  g_strdelimit(rules->name, ",", '/'); /* some clients misread a comma in an option */
  for (Word word = {set, 0}; !rules->squares; word.text += word.length + 1) {
    word.length = strcspn(word.text, "/,");
    guint64 amount;
    if (!word_to_number(word, &amount) || amount < 1 || amount > LARGEST_MEMBER ||
        rules->n_takes == MAX_TAKE_RULES)
      return input_error(error, "a set is squares, or up to %d numbers from 1 to %d, like 1/3/4",
                         MAX_TAKE_RULES, LARGEST_MEMBER);
    TakeRule rule = {.amount = (guint32)amount};
    if (bsearch(&rule, rules->takes, rules->n_takes, sizeof rule, by_amount) == NULL)
      add_rule(rules, amount, LEAVES_NOTHING | LEAVES_ONE);
    qsort(rules->takes, rules->n_takes, sizeof rule, by_amount);
    if (word.text[word.length] == '\0')
      break;
  }
  return TRUE;
}

static gboolean parse_name(Rules *rules, const char *name, GError **error) {
  static const char *const codes[][2] = {
      {"kayles", "0.77"}, {"dawson", "0.137"}, {"officers", "0.6"}, {"treblecross", "0.007"}};
  for (gsize i = 0; i < G_N_ELEMENTS(codes); i++)
    if (g_str_equal(name, codes[i][0]))
      return parse_code(rules, codes[i][1], error);
  rules->unequal = g_str_equal(name, "grundy");
  if (rules->unequal)
    return parse_code(rules, "4.", error);
  if (g_str_has_prefix(name, SUBTRACT))
    return parse_set(rules, name + strlen(SUBTRACT), error);
  return (g_ascii_isdigit(name[0]) || name[0] == '.') && parse_code(rules, name, error);
}

static gboolean parse(Rules *rules, const char *name, GError **error) {
  if (!parse_name(rules, name, error))
    return FALSE;
  for (guint i = 0; i < rules->n_takes; i++)
    if (rules->takes[i].leaves & LEAVES_TWO)
      rules->style = rules->takes[rules->n_takes - 1].amount == 0 ? MOVES_CUT : MOVES_SPLIT;
  rules->has_pure_split = !rules->squares && rules->takes[0].amount == 0;
  for (rules->min_movable_heap = rules->takes[0].amount;
       !heap_game_has_move(rules, rules->min_movable_heap);)
    rules->min_movable_heap++;
  return TRUE;
}

static const char *name_leavings(guint leaves) {
  static const char *const names[] = {"",
                                      "nothing of it",
                                      "some of it",
                                      "some of it or nothing",
                                      "it split in two",
                                      "nothing of it, or it split in two",
                                      "some of it, whole or split in two",
                                      "nothing of it, or the rest whole or split in two"};
  return names[leaves];
}

static void describe(const Rules *rules, GString *out) {
  static const char *const conditions[] = {"",
                                           " if that empties it",
                                           " if some remain",
                                           "",
                                           " and split the rest",
                                           " and split any rest",
                                           " if some remain, and split them if you like",
                                           ", and split the rest if you like"};
  text_append_length(out, rules->name, strcspn(rules->name, ":"));
  out->str[out->len - strcspn(rules->name, ":")] = g_ascii_toupper(rules->name[0]);
  text_append(out, rules->squares ? ": take a square number from one heap" : ": ");
  for (guint i = 0; i < rules->n_takes; i++) {
    TakeRule rule = rules->takes[i];
    if (i > 0)
      text_append(out, "; or ");
    if (rule.amount == 0) {
      text_append(out,
                  rules->unequal ? "split one heap in two unequal parts" : "split one heap in two");
      continue;
    }
    g_string_append_printf(out, "take %u", rule.amount);
    while (i + 1 < rules->n_takes && rules->takes[i + 1].leaves == rule.leaves)
      g_string_append_printf(out, " or %u", rules->takes[++i].amount);
    text_append(out, " from one heap");
    text_append(out, conditions[rule.leaves]);
  }
  g_string_append_c(out, '.');
}

static guint64 square_root(guint64 number) {
  guint64 root = MIN((guint64)sqrt((double)number), G_MAXUINT32);
  while (root * root > number)
    root--;
  while (root < G_MAXUINT32 && (root + 1) * (root + 1) <= number)
    root++;
  return root;
}

gboolean heap_game_next_take(const Rules *rules, guint64 size, HeapMove *move) {
  if (rules->squares) {
    guint64 root = ++move->next_rule;
    move->take = root * root;
    return root <= G_MAXUINT32 && move->take <= size;
  }
  while (move->next_rule < rules->n_takes && rules->takes[move->next_rule].amount <= size) {
    TakeRule rule = rules->takes[move->next_rule++];
    guint64 rest = size - rule.amount;
    move->take = rule.amount;
    move->split = rule.leaves & (rest == 0 ? LEAVES_NOTHING : LEAVES_ONE) ? 0 : 1;
    move->last_split = rule.leaves & LEAVES_TWO && rest > 0 ? (rest - rules->unequal) / 2 : 0;
    if (move->split <= move->last_split)
      return TRUE;
  }
  return FALSE;
}

static gboolean check_move(const Rules *rules, const Position *position, const Move *move,
                           GError **error) {
  guint64 take = move->takes[0].amount, rest = position->heaps[move->takes[0].heap] - take;
  if (move->n_takes > 1 || rules->style == MOVES_TAKE)
    if (!family_check_single_take(move, error))
      return FALSE;
  if (rules->squares)
    return square_root(take) * square_root(take) == take ||
           input_error(error, "a move takes a square number");
  TakeRule wanted = {.amount = (guint32)MIN(take, LARGEST_MEMBER + 1)};
  const TakeRule *rule = bsearch(&wanted, rules->takes, rules->n_takes, sizeof wanted, by_amount);
  if (rule == NULL && rules->style == MOVES_CUT)
    return input_error(error, "a move only splits a heap, as in a0a1");
  if (rule == NULL) {
    g_autoptr(GString) takes = g_string_new(NULL);
    for (guint i = 0; i < rules->n_takes; i++)
      g_string_append_printf(takes, "%s%u", i > 0 ? " or " : "", rules->takes[i].amount);
    return input_error(error, "a move takes %s", takes->str);
  }
  if (!(rule->leaves & (move->split > 0 ? LEAVES_TWO : rest > 0 ? LEAVES_ONE : LEAVES_NOTHING)))
    return input_error(error, "taking %u from a heap must leave %s", rule->amount,
                       name_leavings(rule->leaves));
  if (move->split > 0 && move->split >= rest)
    return input_error(error, "heap %s is too small to split that much off it",
                       LABEL(move->takes[0].heap));
  return !rules->unequal || move->split != rest - move->split ||
         input_error(error, "the two parts must be unequal");
}

static gboolean each_move_on(const Rules *rules, const Position *position, gsize heap,
                             MoveVisitor visit, gpointer data) {
  Move move;
  for (HeapMove next = {0}; heap_game_next(rules, position->heaps[heap], &next);) {
    heap_move_to_move(&next, heap, &move);
    if (!visit(&move, data))
      return FALSE;
  }
  return TRUE;
}

static double count_splits(const HeapMove *take) {
  return (double)(take->last_split - take->split) + 1;
}

static double count_moves(const Rules *rules, guint64 size) {
  if (rules->squares)
    return (double)square_root(size);
  double count = 0;
  for (HeapMove take = {0}; heap_game_next_take(rules, size, &take);)
    count += count_splits(&take);
  return count;
}

static void random_move(const Rules *rules, const Position *position, Random *random, Move *move) {
  gsize heap = family_random_heap(rules, position, random, count_moves);
  guint64 size = position->heaps[heap];
  if (rules->squares) {
    guint64 root = random_between(random, 1, square_root(size));
    move_set(move, heap, root * root);
    return;
  }
  double total = 0;
  for (HeapMove take = {0}; heap_game_next_take(rules, size, &take);) {
    total += count_splits(&take);
    if (random_fraction(random) * total < count_splits(&take)) {
      move_set(move, heap, take.take);
      move->split = random_between(random, take.split, take.last_split);
    }
  }
}

const Family family_heap_game = {
    .examples = "kayles, dawson, officers, treblecross, grundy, 0.07, 4.7, subtract:1/3/4, "
                "subtract:squares",
    .startpos = "11/14/17",
    .parse = parse,
    .describe = describe,
    .check_move = check_move,
    .each_move_on = each_move_on,
    .random_move = random_move,
};
