/* Checks misère quotients against published figures and against brute force. */
#include "support/game.h"
#include "support/oracle.h"

/* Asks for a quotient that covers every heap, which takes a proven period. */
#define ALL_HEAPS G_MAXUINT64
/* Brute force checks every position with at most this many objects. */
#define MAX_OBJECTS 30
/* The work allowed for a quotient that is checked by brute force. It is counted in nodes, so each
 * quotient reaches the same heap on every machine. */
#define NODES_PER_GAME 1000000
#define NODES_BETWEEN_INTERRUPTIONS 200000

/* Some random games have quotients that soon grow huge, so only part of them can reach far. */
#define N_RANDOM_GAMES 40
#define MIN_RANDOM_REACH 8
#define MIN_GAMES_WITH_FULL_REACH 20

typedef struct {
  const char *rules;
  guint64 last_heap;
  guint order, n_lost;
  guint period, preperiod; /* Both are 0 unless last_heap is ALL_HEAPS. */
} PublishedQuotient;

/* Computed with Aaron Siegel's MisereSolver (github.com/aaron-siegel/cgsuite at e909ab8). */
static const PublishedQuotient published[] = {
    {"0.77", ALL_HEAPS, 40, 9, 12, 71},
    {"0.123", ALL_HEAPS, 20, 5, 5, 5},
    {"0.15", ALL_HEAPS, 42, 12, 10, 66},
    {"0.75", ALL_HEAPS, 8, 2, 2, 8},
    {"0.34", ALL_HEAPS, 12, 3, 8, 7},
    {"0.144", ALL_HEAPS, 30, 5, 10, 12},
    {"0.52", ALL_HEAPS, 6, 2, 4, 6},
    {"0.72", ALL_HEAPS, 24, 5, 4, 16},
    {"0.31", ALL_HEAPS, 6, 2, 2, 3},
    {"0.512", ALL_HEAPS, 8, 2, 6, 16},
    {"0.712", ALL_HEAPS, 14, 4, 6, 3},
    {"0.716", ALL_HEAPS, 14, 4, 2, 22},
    {"0.644", ALL_HEAPS, 172, 7, 442, 3256},
    {"0.07", 24, 24, 5, 0, 0},
    {"0.07", 25, 144, 23, 0, 0},
    {"0.07", 27, 176, 28, 0, 0},
    {"0.07", 30, 360, 65, 0, 0},
    {"0.07", 31, 520, 89, 0, 0},
    {"0.07", 32, 552, 93, 0, 0},
    {"0.07", 33, 638, 109, 0, 0},
    {"0.77", 12, 24, 8, 0, 0},
    {"0.77", 25, 32, 9, 0, 0},
    {"0.26", 10, 8, 2, 0, 0},
    {"0.26", 20, 40, 10, 0, 0},
    {"0.26", 30, 98, 22, 0, 0},
    {"0.26", 40, 180, 45, 0, 0},
    {"0.4107", 20, 76, 11, 0, 0},
    {"0.4107", 30, 126, 18, 0, 0},
    {"0.4107", 33, 280, 36, 0, 0},
    {"0.4107", 40, 436, 48, 0, 0},
    {"grundy", 12, 6, 2, 0, 0},
    {"grundy", 13, 12, 3, 0, 0},
    {"grundy", 18, 24, 5, 0, 0},
    {"grundy", 20, 48, 7, 0, 0},
    {"grundy", 28, 48, 7, 0, 0},
    {"0.6", 12, 48, 7, 0, 0},
    {"0.6", 15, 96, 12, 0, 0},
    {"0.6", 16, 304, 38, 0, 0},
    {"0.137", 28, 176, 28, 0, 0},
    {"4.7", 20, 122, 30, 0, 0},
    {"0.57", 35, 94, 23, 0, 0},
    {"0.4107", ALL_HEAPS, 506, 58, 24, 66},
};

/* Computes the quotient in runs of at most `nodes_per_run`, and compares it with the figures. */
static void check_published(const PublishedQuotient *expected, guint64 nodes_per_run) {
  g_test_message("%s", expected->rules);
  g_autoptr(Game) game = game_new(expected->rules, 1);
  Quotient *quotient = &game->quotient;
  do {
    g_assert_false(quotient->too_large);
    effort_begin(&game->effort, nodes_per_run, EFFORT_UNLIMITED);
  } while (!quotient_extend_to(quotient, expected->last_heap));

  g_autofree NumberList *lost = bitset_to_list(&quotient->monoid->lost, quotient->monoid->order);
  g_assert_cmpuint(quotient->monoid->order, ==, expected->order);
  g_assert_cmpuint(lost->count, ==, expected->n_lost);
  g_assert_cmpuint(quotient->elements.period, ==, expected->period);
  g_assert_cmpuint(quotient->elements.preperiod, ==, expected->preperiod);
}

/* Every other quotient is interrupted again and again, which must not change the result. */
static void test_published(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(published); i++)
    check_published(&published[i], i % 2 == 1 ? NODES_BETWEEN_INTERRUPTIONS : EFFORT_UNLIMITED);
}

/* Checks the position `heaps`, whose element is given. Then checks every position made by adding
 * heaps of at most `max_size` to it, with at most `objects_left` objects in all. */
static void check_positions(const Quotient *quotient, Oracle *oracle, Heaps *heaps, guint element,
                            int max_size, int objects_left) {
  g_assert_cmpint(monoid_is_lost(quotient->monoid, element), ==, !oracle_wins(oracle, heaps));
  heaps->count++;
  for (int size = 1; size <= MIN(max_size, objects_left); size++) {
    heaps->sizes[heaps->count - 1] = size;
    guint product =
        monoid_multiply(quotient->monoid, element, sequence_get(&quotient->elements, size));
    check_positions(quotient, oracle, heaps, product, size, objects_left - size);
  }
  heaps->count--;
}

/* Checks a game's quotient by brute force, and returns its reach: the largest heap that it covers,
 * up to MAX_OBJECTS. The work is cut off wherever the effort ends, so this also shows that an
 * unproven candidate is not published. */
static int check_against_brute_force(const char *rules) {
  g_autoptr(Game) game = game_new(rules, 1);
  effort_begin(&game->effort, NODES_PER_GAME, EFFORT_UNLIMITED);
  quotient_extend_to(&game->quotient, ALL_HEAPS);
  g_assert_nonnull(game->quotient.monoid);
  int reach = 0;
  while (reach < MAX_OBJECTS && sequence_covers(&game->quotient.elements, reach + 1))
    reach++;
  g_test_message("%s reaches heap %d", rules, reach);
  g_autoptr(Oracle) oracle = oracle_new(rules, TRUE);
  check_positions(&game->quotient, oracle, &(Heaps){0}, MONOID_IDENTITY, reach, MAX_OBJECTS);
  return reach;
}

/* A quotient that covered no heap would agree with anything, so each must have a minimum reach. */
static void test_named_games(void) {
  static const struct {
    const char *rules;
    int min_reach;
  } games[] = {
      {"0.77", 30},  {"0.137", 28}, {"0.6", 15},
      {"0.007", 28}, {"0.07", 28},  {"grundy", 28},
      {"4.7", 28},   {"0.26", 28},  {"subtract:squares", 30},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(games); i++)
    g_assert_cmpint(check_against_brute_force(games[i].rules), >=, games[i].min_reach);
}

static void test_random_games(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2008);
  int n_with_full_reach = 0;
  for (int i = 0; i < N_RANDOM_GAMES; i++) {
    g_autofree char *rules = oracle_random_rules(random);
    int reach = check_against_brute_force(rules);
    g_assert_cmpint(reach, >=, MIN_RANDOM_REACH);
    if (reach == MAX_OBJECTS)
      n_with_full_reach++;
  }
  g_assert_cmpint(n_with_full_reach, >=, MIN_GAMES_WITH_FULL_REACH);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/quotient/orders-and-periods-are-as-published", test_published);
  g_test_add_func("/quotient/named-games-agree-with-brute-force", test_named_games);
  g_test_add_func("/quotient/random-games-agree-with-brute-force", test_random_games);
  return g_test_run();
}
