#include "game/families/heap-game.h"

#include <math.h>

#include "game/family.h"

#define MAX_OCTAL_DIGITS 32
/* The largest number that a subtraction set may contain. */
#define MAX_SET_MEMBER 1000000
#define SUBTRACT_PREFIX "subtract:"

static void add_rule(HeapGame *game, guint64 amount, guint leaves) {
  game->take_rules[game->n_take_rules++] = (TakeRule){(guint32)amount, leaves};
}

/* Whether the code has the right form, however many digits it has. */
static gboolean is_octal_code(const char *code) {
  const char *point = code[0] == '0' || code[0] == '4' ? code + 1 : code;
  if (*point != '.')
    return FALSE;
  gsize n_digits = strspn(point + 1, "01234567");
  return point[1 + n_digits] == '\0';
}

static gboolean octal_code_error(BoutonError code, GError **error) {
  return bouton_error(error, code,
                      "an octal code is 0. or 4. and then up to %d digits from 0 to 7, like 0.77",
                      MAX_OCTAL_DIGITS);
}

/* Digit number k after the point holds the LEAVES_ flags for taking k. A 4 before the point allows
 * a split that takes nothing. */
static gboolean parse_octal_code(HeapGame *game, const char *code, GError **error) {
  if (!is_octal_code(code))
    return octal_code_error(BOUTON_ERROR_INPUT, error);
  const char *point = strchr(code, '.');
  if (strlen(point + 1) > MAX_OCTAL_DIGITS)
    return octal_code_error(BOUTON_ERROR_LIMIT, error);
  if (code[0] == '4')
    add_rule(game, 0, LEAVES_TWO);
  for (guint take = 1; point[take] != '\0'; take++)
    if (point[take] != '0')
      add_rule(game, take, (guint)(point[take] - '0'));
  if (game->n_take_rules == 0)
    return input_error(error, "that code allows no move at all");
  return TRUE;
}

static int compare_amounts(const void *a, const void *b) {
  return (int)((const TakeRule *)a)->amount - (int)((const TakeRule *)b)->amount;
}

/* Returns the rule for taking this amount, or NULL if there is none. */
static const TakeRule *find_rule(const HeapGame *game, guint64 amount) {
  if (amount > MAX_SET_MEMBER)
    return NULL;
  TakeRule key = {.amount = (guint32)amount};
  return bsearch(&key, game->take_rules, game->n_take_rules, sizeof key, compare_amounts);
}

static gboolean subtraction_set_error(BoutonError code, GError **error) {
  return bouton_error(error, code, "a set is squares, or up to %d numbers from 1 to %d, like 1/3/4",
                      MAX_TAKE_RULES, MAX_SET_MEMBER);
}

/* Parses `squares`, or numbers that are separated by slashes. They may come in any order,
 * and may repeat. */
static gboolean parse_subtraction_set(HeapGame *game, const char *set, GError **error) {
  game->squares = g_str_equal(set, "squares");
  if (game->squares)
    return TRUE;
  for (const char *at = set;;) {
    Word word = {at, strcspn(at, "/")};
    guint64 amount;
    if (!word_to_number(word, &amount) || amount < 1)
      return subtraction_set_error(BOUTON_ERROR_INPUT, error);
    if (amount > MAX_SET_MEMBER || game->n_take_rules == MAX_TAKE_RULES)
      return subtraction_set_error(BOUTON_ERROR_LIMIT, error);
    if (find_rule(game, amount) == NULL) {
      add_rule(game, amount, LEAVES_NOTHING | LEAVES_ONE);
      qsort(game->take_rules, game->n_take_rules, sizeof *game->take_rules, compare_amounts);
    }
    if (at[word.length] == '\0')
      return TRUE;
    at += word.length + 1;
  }
}

static gboolean parse_name(HeapGame *game, const char *name, GError **error) {
  static const struct {
    const char *name, *code;
  } named_games[] = {
      {"kayles", "0.77"}, {"dawson", "0.137"}, {"officers", "0.6"}, {"treblecross", "0.007"}};
  for (gsize i = 0; i < G_N_ELEMENTS(named_games); i++)
    if (g_str_equal(name, named_games[i].name))
      return parse_octal_code(game, named_games[i].code, error);
  if (g_str_equal(name, "grundy")) {
    game->unequal = TRUE;
    return parse_octal_code(game, "4.", error);
  }
  if (g_str_has_prefix(name, SUBTRACT_PREFIX))
    return parse_subtraction_set(game, name + strlen(SUBTRACT_PREFIX), error);
  if (g_ascii_isdigit(name[0]) || name[0] == '.')
    return parse_octal_code(game, name, error);
  return FALSE;
}

static gboolean parse(Rules *rules, const char *name, GError **error) {
  HeapGame game = {0};
  if (!parse_name(&game, name, error))
    return FALSE;
  rules->parameters = g_memdup2(&game, sizeof game);
  for (guint i = 0; i < heap_game_of(rules)->n_take_rules; i++)
    if (heap_game_of(rules)->take_rules[i].leaves & LEAVES_TWO)
      rules->style =
          heap_game_of(rules)->take_rules[heap_game_of(rules)->n_take_rules - 1].amount == 0
              ? MOVES_SPLIT_ONLY
              : MOVES_TAKE_AND_SPLIT;
  rules->has_pure_split =
      !heap_game_of(rules)->squares && heap_game_of(rules)->take_rules[0].amount == 0;
  rules->min_movable_heap = heap_game_of(rules)->take_rules[0].amount;
  while (!heap_game_has_move(rules, rules->min_movable_heap))
    rules->min_movable_heap++;
  return TRUE;
}

/* Says what a set of LEAVES_ flags allows, in words that can follow "must leave". */
static const char *describe_leaves(guint leaves) {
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
  /* The end of the clause "take N from one heap", for each set of LEAVES_ flags. */
  static const char *const conditions[] = {"",
                                           " if that empties it",
                                           " if some remain",
                                           "",
                                           " and split the rest",
                                           " and split any rest",
                                           " if some remain, and split them if you like",
                                           ", and split the rest if you like"};
  /* The title is the name up to any colon, with a capital letter. */
  g_string_append_c(out, g_ascii_toupper(rules->name[0]));
  text_append_length(out, rules->name + 1, strcspn(rules->name + 1, ":"));
  text_append(out, heap_game_of(rules)->squares ? ": take a square number from one heap" : ": ");
  for (guint i = 0; i < heap_game_of(rules)->n_take_rules; i++) {
    TakeRule rule = heap_game_of(rules)->take_rules[i];
    if (i > 0)
      text_append(out, "; or ");
    if (rule.amount == 0) {
      text_append(out, heap_game_of(rules)->unequal ? "split one heap in two unequal parts"
                                                    : "split one heap in two");
      continue;
    }
    g_string_append_printf(out, "take %u", rule.amount);
    while (i + 1 < heap_game_of(rules)->n_take_rules &&
           heap_game_of(rules)->take_rules[i + 1].leaves == rule.leaves)
      g_string_append_printf(out, " or %u", heap_game_of(rules)->take_rules[++i].amount);
    text_append(out, " from one heap");
    text_append(out, conditions[rule.leaves]);
  }
  g_string_append_c(out, '.');
}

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

/* The LEAVES_ flag that a move needs if it leaves `rest` objects and splits `split` of them off. */
static inline guint leaves_flag(guint64 rest, guint64 split) {
  if (split > 0)
    return LEAVES_TWO;
  return rest > 0 ? LEAVES_ONE : LEAVES_NOTHING;
}

gboolean heap_game_next_take(const Rules *rules, guint64 size, HeapMove *move) {
  if (heap_game_of(rules)->squares) {
    guint64 root = ++move->next_rule;
    move->take = root * root;
    return root <= G_MAXUINT32 && move->take <= size;
  }
  while (move->next_rule < heap_game_of(rules)->n_take_rules &&
         heap_game_of(rules)->take_rules[move->next_rule].amount <= size) {
    TakeRule rule = heap_game_of(rules)->take_rules[move->next_rule++];
    guint64 rest = size - rule.amount;
    move->take = rule.amount;
    gboolean may_stay_whole = (rule.leaves & leaves_flag(rest, 0)) != 0;
    gboolean may_split = (rule.leaves & LEAVES_TWO) != 0 && rest > 0;
    move->split = may_stay_whole ? 0 : 1;
    /* Subtracting 1 excludes the split into equal halves, where the parts must be unequal. */
    move->last_split = may_split ? (rest - heap_game_of(rules)->unequal) / 2 : 0;
    if (move->split <= move->last_split)
      return TRUE;
  }
  return FALSE;
}

/* The error for a move that takes an amount for which the game has no rule. */
static gboolean wrong_amount_error(const Rules *rules, GError **error) {
  if (rules->style == MOVES_SPLIT_ONLY)
    return input_error(error, "a move only splits a heap, as in a0a1");
  g_autoptr(GString) amounts = g_string_new(NULL);
  for (guint i = 0; i < heap_game_of(rules)->n_take_rules; i++)
    g_string_append_printf(amounts, "%s%u", i > 0 ? " or " : "",
                           heap_game_of(rules)->take_rules[i].amount);
  return input_error(error, "a move takes %s", amounts->str);
}

static gboolean check_move(const Rules *rules, const Position *position, const Move *move,
                           GError **error) {
  /* The shared check refuses several heaps, but also every split, which some games allow. */
  if (move->n_takes > 1 || rules->style == MOVES_TAKE)
    if (!family_check_single_take(move, error))
      return FALSE;
  guint64 take = move->takes[0].amount;
  if (heap_game_of(rules)->squares) {
    guint64 root = integer_sqrt(take);
    if (root * root != take)
      return input_error(error, "a move takes a square number");
    return TRUE;
  }

  const TakeRule *rule = find_rule(heap_game_of(rules), take);
  if (rule == NULL)
    return wrong_amount_error(rules, error);
  guint64 rest = position->heaps[move->takes[0].heap] - take;
  if ((rule->leaves & leaves_flag(rest, move->split)) == 0)
    return input_error(error, "taking %u from a heap must leave %s", rule->amount,
                       describe_leaves(rule->leaves));
  if (move->split > 0 && move->split >= rest)
    return input_error(error, "heap %s is too small to split that much off it",
                       LABEL(move->takes[0].heap));
  if (heap_game_of(rules)->unequal && move->split == rest - move->split)
    return input_error(error, "the two parts must be unequal");
  return TRUE;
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

/* How many moves take this amount. The iterator must be at the amount's first split. */
static double count_splits(const HeapMove *take) {
  return (double)(take->last_split - take->split) + 1;
}

static double count_moves(const Rules *rules, guint64 size) {
  if (heap_game_of(rules)->squares)
    return (double)integer_sqrt(size);
  double count = 0;
  for (HeapMove take = {0}; heap_game_next_take(rules, size, &take);)
    count += count_splits(&take);
  return count;
}

static void random_move(const Rules *rules, const Position *position, Random *random, Move *move) {
  gsize heap = family_random_heap(rules, position, random, count_moves);
  guint64 size = position->heaps[heap];
  if (heap_game_of(rules)->squares) {
    guint64 root = random_between(random, 1, integer_sqrt(size));
    move_set(move, heap, root * root);
    return;
  }
  /* Choose an amount in proportion to its number of moves, as family_random_heap chooses a heap. */
  double total = 0;
  for (HeapMove take = {0}; heap_game_next_take(rules, size, &take);) {
    total += count_splits(&take);
    if (random_fraction(random) * total < count_splits(&take)) {
      move_set(move, heap, take.take);
      move->split = random_between(random, take.split, take.last_split);
    }
  }
}

#define BY_PERIOD "Normal play is exact for any heaps. Misere play is exact for small ones."
#define BY_TABLE                                                                                   \
  "Normal play is exact as far as a table of values reaches, misere play for small heaps."

static const CatalogueEntry catalogue[] = {
    {"kayles", "Kayles", "Knock one pin, or two neighbouring pins, out of a row.", SOLVED_EXACTLY},
    {"dawson", "Dawson's Chess", "Take one object out of a row, together with its neighbours.",
     BY_PERIOD},
    {"officers", "Officers", "Take one from a heap of two or more, and split the rest if you like.",
     BY_TABLE},
    {"treblecross", "Treblecross", "Take three neighbouring objects out of a row.", BY_TABLE},
    {"grundy", "Grundy's game", "Split a heap into two unequal parts.", BY_TABLE},
    {"0.07", "Dawson's Kayles", "Knock two neighbouring pins out of a row.", BY_PERIOD},
    {"4.7", "Octal game 4.7", "Take one object out of a row, or just split a row in two.",
     BY_PERIOD},
    {"subtract:1/3/4", "Subtract 1, 3 or 4", "Take 1, 3 or 4 from one heap.", SOLVED_EXACTLY},
    {"subtract:squares", "Subtract a square", "Take a square number from one heap.", BY_TABLE},
    {0},
};

static double count_legal_moves(const Rules *rules, const Position *position) {
  return family_sum_moves(rules, position, count_moves);
}

const Family family_heap_game = {
    .catalogue = catalogue,
    .canonicalize = position_sort,
    .startpos = "11/14/17",
    .parse = parse,
    .describe = describe,
    .check_move = check_move,
    .each_move_on = each_move_on,
    .random_move = random_move,
    .count_legal_moves = count_legal_moves,
};
