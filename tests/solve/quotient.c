/* Misère quotients, against published figures and against brute force. */
#include "support/game.h"
#include "support/oracle.h"

#define CLOSED G_MAXUINT64
#define MOST_OBJECTS 30

/* Computed with Aaron Siegel's MisereSolver (github.com/aaron-siegel/cgsuite at e909ab8). */
static void test_published(void) {
  static const struct {
    const char *name;
    guint64 bound;
    guint order, n_lost, period, preperiod;
  } published[] = {{"0.77", CLOSED, 40, 9, 12, 71},
                   {"0.123", CLOSED, 20, 5, 5, 5},
                   {"0.15", CLOSED, 42, 12, 10, 66},
                   {"0.75", CLOSED, 8, 2, 2, 8},
                   {"0.34", CLOSED, 12, 3, 8, 7},
                   {"0.144", CLOSED, 30, 5, 10, 12},
                   {"0.52", CLOSED, 6, 2, 4, 6},
                   {"0.72", CLOSED, 24, 5, 4, 16},
                   {"0.31", CLOSED, 6, 2, 2, 3},
                   {"0.512", CLOSED, 8, 2, 6, 16},
                   {"0.712", CLOSED, 14, 4, 6, 3},
                   {"0.716", CLOSED, 14, 4, 2, 22},
                   {"0.644", CLOSED, 172, 7, 442, 3256},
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
                   {"0.4107", CLOSED, 506, 58, 24, 66}};
  for (gsize i = 0; i < G_N_ELEMENTS(published); i++) {
    g_test_message("%s", published[i].name);
    g_autoptr(Game) game = game_new(published[i].name, 1);
    /* Being cut short loses nothing. */
    do
      effort_begin(&game->effort, i % 2 ? 200000 : EFFORT_UNLIMITED, EFFORT_UNLIMITED);
    while (!quotient_extend_to(&game->quotient, published[i].bound) && !game->quotient.stuck);
    const Monoid *monoid = game->quotient.monoid;
    g_autofree List *lost = bits_to_list(&monoid->lost, monoid->order);
    g_assert_cmpuint(monoid->order, ==, published[i].order);
    g_assert_cmpuint(lost->count, ==, published[i].n_lost);
    g_assert_cmpuint(game->quotient.elements.period, ==, published[i].period);
    g_assert_cmpuint(game->quotient.elements.preperiod, ==, published[i].preperiod);
  }
}

/* Every way to add heaps of at most `largest`, and at most `room` objects. */
static void check_partitions(const Quotient *quotient, Oracle *oracle, Heaps *heaps, guint element,
                             int largest, int room) {
  g_assert_cmpint(bits_has(&quotient->monoid->lost, element), ==, !oracle_wins(oracle, heaps));
  heaps->count++;
  for (int size = 1; size <= MIN(largest, room) && sequence_covers(&quotient->elements, size);
       size++) {
    heaps->sizes[heaps->count - 1] = size;
    guint product =
        monoid_times(quotient->monoid, element, sequence_get(&quotient->elements, size));
    check_partitions(quotient, oracle, heaps, product, size, room - size);
  }
  heaps->count--;
}

/* The quotient is cut off wherever its effort ends, so this also shows that no unverified candidate
 * is ever published. */
static void check_game(const char *name) {
  g_test_message("%s", name);
  g_autoptr(Game) game = game_new(name, 1);
  effort_begin(&game->effort, 1000000, EFFORT_UNLIMITED);
  quotient_extend_to(&game->quotient, CLOSED);
  g_autoptr(Oracle) oracle = oracle_new(name, TRUE);
  check_partitions(&game->quotient, oracle, &(Heaps){0}, 0, MOST_OBJECTS, MOST_OBJECTS);
}

static void test_named_games(void) {
  const char *const names[] = {"0.77",   "0.137", "0.6",  "0.007",           "0.07",
                               "grundy", "4.7",   "0.26", "subtract:squares"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    check_game(names[i]);
}

static void test_random_games(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2008);
  for (int i = 0; i < 40; i++) {
    g_autofree char *name = oracle_random_rules(random);
    check_game(name);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/quotient/orders-and-periods-are-as-published", test_published);
  g_test_add_func("/quotient/named-games-agree-with-brute-force", test_named_games);
  g_test_add_func("/quotient/random-games-agree-with-brute-force", test_random_games);
  return g_test_run();
}
