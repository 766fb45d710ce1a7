/* Compares nim-values and periods with the oracle, which works from the definition, and with
 * published figures. */
#include "support/game.h"
#include "support/oracle.h"

static guint value_of(Game *game, guint64 heap) {
  g_assert_true(values_extend_to(&game->values, heap));
  return sequence_get(&game->values.known, heap);
}

/* A way to run the kernel. All must give the same values. */
typedef struct {
  const char *name;
  guint threads;
  const char *variable;   /* NULL, or what to set in the environment to use fewer instructions */
  guint64 nodes_per_call; /* a limit here makes the computation stop and resume many times */
} Setup;

static const Setup setups[] = {
#ifndef __SANITIZE_THREAD__ /* One thread cannot race, and is very slow under ThreadSanitizer. */
    {"one thread", 1, NULL, EFFORT_UNLIMITED},
    {"portable C", 1, "BOUTON_PORTABLE", EFFORT_UNLIMITED},
#endif
    {"two threads", 2, NULL, EFFORT_UNLIMITED},
    {"two threads without AVX-512", 2, "BOUTON_NO_AVX512", EFFORT_UNLIMITED},
    {"three threads, interrupted", 3, NULL, 3000},
};

/* Compares the first `count` values with `expected`, in every setup. Returns how many times a
 * computation was interrupted. */
static int compare_every_setup(const char *name, int count, const guint *expected) {
  int n_interrupted = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(setups); i++) {
    if (setups[i].variable != NULL)
      g_setenv(setups[i].variable, "1", TRUE);
    g_autoptr(Game) game = game_new(name, setups[i].threads);
    effort_begin(&game->effort, setups[i].nodes_per_call, EFFORT_UNLIMITED);
    while (!values_extend_to(&game->values, (guint64)count - 1)) {
      g_assert_cmpint(game->effort.status, ==, EFFORT_OUT_OF_NODES);
      n_interrupted++;
      effort_begin(&game->effort, setups[i].nodes_per_call, EFFORT_UNLIMITED);
    }
    if (setups[i].variable != NULL)
      g_unsetenv(setups[i].variable);
    for (int heap = 0; heap < count; heap++)
      if (value_of(game, heap) != expected[heap])
        g_error("%s differs at heap %d with %s", name, heap, setups[i].name);
  }
  return n_interrupted;
}

/* As compare_every_setup(), with the oracle's values. */
static int check_every_setup(const char *name, int count) {
  g_autoptr(Oracle) oracle = oracle_new(name, FALSE);
  g_autofree guint *expected = oracle_values(oracle, count);
  return compare_every_setup(name, count, expected);
}

/* The kernel starts a second thread only beyond heap 8192, and a third beyond 12288. The values of
 * 0.764 pass 1024 early, and the long code has takes that split as far apart as they can be. */
static void test_named_games(void) {
  static const struct {
    const char *name;
    int count;
  } games[] = {{"0.6", 36000},
               {"grundy", 36000},
               {"0.007", 18000},
               {"0.161", 18000},
               {"0.376", 18000},
               {"0.127", 18000},
               {"0.16", 18000},
               {"0.56", 18000},
               {"subtract:squares", 6000},
               {"0.764", 13000},
               {"4.00700000000000000000000000000007", 10000}};
  for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
    int n_interrupted = check_every_setup(games[i].name, games[i].count);
    g_assert_cmpint(n_interrupted, >, 0);
  }
}

/* The sparse kernel shares its batches among threads only where rare heaps are far apart, which is
 * too far for the oracle to be quick. Grundy's game has rare heaps at 48399 and 82860, so threads
 * that have run ahead must give up their work there. */
static void test_shared_batches(void) {
  enum { COUNT = 90000 };
  g_autoptr(Game) game = game_new("grundy", 1);
  g_autofree guint *expected = g_new(guint, COUNT);
  g_assert_true(values_extend_to(&game->values, COUNT - 1));
  for (int heap = 0; heap < COUNT; heap++)
    expected[heap] = value_of(game, heap);
  g_assert_cmpint(compare_every_setup("grundy", COUNT, expected), >, 0);
}

/* Every twelfth game goes far enough to use two threads. */
static void test_random_games(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1935);
  for (int i = 0; i < 120; i++) {
    g_autofree char *name = oracle_random_rules(random);
    check_every_setup(name, i % 12 == 0 ? 10000 : 2000);
  }
}

/* From the OEIS: A002186, A002187, A002188, A046695, A071426 and A014586. */
static void test_first_values(void) {
  static const char *const published[][2] = {
      {"kayles", "0 1 2 3 1 4 3 2 1 4 2 6 4 1 2 7 1 4 3 2 1 4 6 7 4 1 2 8 5 4 7 2 1 8 6 7 4 1 2 3 "
                 "1 4 7 2 1 8 2 7 4 1 2 8 1 4 7 2 1 4 2 7 4 1 2 8 1 4 7 2 1 8 6 7 4 1 2 8 1 4 7 2 "
                 "1 8 2 7 4 1 2 8 1 4 7 2 1 8 2 7 4 1 2 8 1 4 7 2 1"},
      {"dawson",
       "0 1 1 2 0 3 1 1 0 3 3 2 2 4 0 5 2 2 3 3 0 1 1 3 0 2 1 1 0 4 5 2 7 4 0 1 1 2 0 3 1 1 0 3 3 "
       "2 2 4 4 5 5 2 3 3 0 1 1 3 0 2 1 1 0 4 5 3 7 4 8 1 1 2 0 3 1 1 0 3 3 2 2 4 4 5 5 9 3 3 0 1 "
       "1 3 0 2 1 1 0 4 5 3 7 4 8 1 1 2 0 3 1 1 0 3 3 2 2 4 4 5 5 9 3 3 0 1 1 3 0 2 1 1 0 4"},
      {"0.07",
       "0 0 1 1 2 0 3 1 1 0 3 3 2 2 4 0 5 2 2 3 3 0 1 1 3 0 2 1 1 0 4 5 2 7 4 0 1 1 2 0 3 1 1 0 3 "
       "3 2 2 4 4 5 5 2 3 3 0 1 1 3 0 2 1 1 0 4 5 3 7 4 8 1 1 2 0 3 1 1 0 3 3 2 2 4 4 5 5 9 3 3 0 "
       "1 1 3 0 2 1 1 0 4 5 3 7 4 8 1 1 2 0 3 1 1 0 3 3 2 2 4 4 5 5 9 3 3 0 1 1 3 0 2 1 1 0 4"},
      {"grundy", "0 0 0 1 0 2 1 0 2 1 0 2 1 3 2 1 3 2 4 3 0 4 3 0 4 3 0 4 1 2 3 1 2 4 1 2 4 1 2 4 "
                 "1 5 4 1 5 4 1 5 4 1 0 2 1 0 2 1 5 2 1 3 2 1 3 2 4 3 2 4 3 2 4 3 2 4 3 2 4 3 2 4 "
                 "5 2 4 5 2 4 3 7 4 3 7 4 3 7 4 3 5 2 3 5 2 3 5 2 3"},
      {"officers", "0 0 1 2 0 1 2 3 1 2 3 4 0 3 4 2 1 3 2 1 0 2 1 4 5 1 4 5 1 2 0 1 2 3 1 2 3 4 2 "
                   "3 4 2 3 4 2 1 0 2 8 4 5 3 4 5 6 2 5 1 2 3 1 2 3 4 2 3 4 2 3 4 2 3 0 2 3 4 5 3 "
                   "4 5 6 4 5 6 2 3 1 2 3 4 2 3 4 2 3 4 2 3 0 2 3 4"},
      {"treblecross", "0 0 0 1 1 1 2 2 0 3 3 1 1 1 0 4 3 3 3 2 2 2 4 4 0 5 5 2 2 2 3 3 0 5 0 1 1 1 "
                      "3 3 3 5 6 4 4 1 0 5 5 6 6 2 7 7 7 8 0 1 9 2 7 2 3 3 3 9 0 5 4 4 8 6 6 2 7 1 "
                      "1 1 0 5 5 9 3 1 8 2 8 5 0 1 1 12 2 2 7 3 3 9 4 4 0 11 3 3"},
      {"subtract:squares", "0 1 0 1 2 0 1 0 1 2 0 1 0 1 2 0 1 0 1 2 0 1 0 1 2 3 2 3 4 5 3 2 3 4 0 "
                           "1 2 3 2 0 1 2 3 2 0 1 2 3 2 3 4 5 0 1 3 4 5 0 1 3 4 5 0 1 3 0 1 0 1 2 "
                           "4 3 0 1 5 6 2 3 4 5 6 2 3 4 5 0 1 6 3 2 4 2 6 4 5 0 1 6 4"}};
  for (gsize i = 0; i < G_N_ELEMENTS(published); i++) {
    g_autoptr(Game) game = game_new(published[i][0], 1);
    g_auto(GStrv) values = g_strsplit(published[i][1], " ", -1);
    for (guint heap = 0; values[heap] != NULL; heap++)
      g_assert_cmpuint(value_of(game, heap), ==, g_ascii_strtoull(values[heap], NULL, 10));
  }
}

/* From Tomek Czajka's tables (github.com/tczajka/octal-games), which credit Kenyon, Austin,
 * Gangolli, Plambeck and Flammenkamp; from CGSuite's tests; and from the OEIS. */
static void test_periods(void) {
  static const struct {
    const char *code;
    guint period, preperiod;
  } published[] = {
      {"0.45", 20, 498},     {"0.156", 349, 3479}, {"0.644", 442, 3256}, {"0.16", 149459, 105351},
      {"0.56", 144, 326640}, {"0.127", 4, 46578},  {"0.07", 34, 53},     {"0.137", 34, 52},
      {"0.177", 20, 497},    {"0.1377", 24, 141},  {"0.11377", 32, 187}, {"0.117", 48, 47},
      {"0.0330003", 5, 0},   {"4.0", 2, 1},        {"0.1", 1, 2},        {"0.4", 34, 54},
      {"0.02", 4, 1},        {"0.11", 1, 3},       {"0.12", 4, 1},       {"0.15", 10, 1},
      {"0.17", 34, 33},      {"0.22", 3, 1},       {"0.26", 4, 1},       {"0.31", 2, 3},
      {"0.32", 3, 1},        {"0.34", 8, 7},       {"0.35", 6, 1},       {"0.44", 24, 143},
      {"0.51", 1, 1},        {"0.52", 4, 4},       {"0.53", 9, 11},      {"0.54", 7, 3},
      {"0.57", 4, 1},        {"0.71", 2, 3},       {"0.72", 4, 1},       {"0.75", 2, 1},
      {"0.77", 12, 71},      {"4.3", 2, 2},        {"0.002", 6, 1},      {"0.022", 5, 1},
      {"0.045", 32, 189},    {"0.051", 48, 48},    {"0.101", 1, 4},      {"0.102", 6, 1},
      {"0.111", 1, 4},       {"0.112", 6, 1},      {"0.115", 14, 1},     {"0.121", 4, 4},
      {"0.122", 5, 1},       {"0.123", 5, 5},      {"0.131", 4, 4},      {"0.132", 5, 1},
      {"0.134", 62, 60},     {"0.141", 11, 14},    {"0.144", 10, 4},     {"0.145", 9, 3},
      {"0.147", 8, 3},       {"0.152", 48, 2},     {"0.153", 14, 16},    {"0.154", 11, 4},
      {"0.157", 6, 1},       {"0.171", 11, 12},    {"0.173", 40, 21},    {"0.176", 8, 24},
      {"0.226", 5, 21},      {"0.312", 2, 5},      {"0.316", 12, 4},     {"0.331", 3, 4},
      {"0.332", 4, 1},       {"0.351", 8, 1},      {"0.353", 2, 4},      {"0.373", 28, 2},
      {"0.375", 18, 37},     {"0.512", 6, 3},      {"0.524", 52, 1},     {"0.532", 5, 7},
      {"0.536", 5, 1},       {"0.772", 4, 8},      {"4.12", 7, 6},       {"4.72", 3, 1},
      {"4.005", 79, 31},     {"4.024", 60, 2},     {"4.102", 10, 8},     {"4.122", 7, 6},
      {"4.304", 21, 25},     {"4.323", 4, 4},      {"4.444", 24, 143},   {"4.722", 4, 4},
      {"4.726", 16, 5},      {"4.766", 20, 19}};
  for (gsize i = 0; i < G_N_ELEMENTS(published); i++) {
    g_autoptr(Game) game = game_new(published[i].code, 1);
    g_assert_true(values_extend_to(&game->values, G_MAXUINT64));
    g_assert_cmpuint(game->values.known.period, ==, published[i].period);
    g_assert_cmpuint(game->values.known.preperiod, ==, published[i].preperiod);
  }
}

/* The first heap with the largest value below a bound: from Czajka, from Mark Rogalski
 * (github.com/rogalski-wmii-uni-lodz-pl/octal), from A297963, and from independent programs. */
static void test_records(void) {
  static const struct {
    const char *name;
    guint heap, value, below;
  } published[] = {{"0.04", 109363, 1024, 131072},
                   {"0.45", 37, 8, 1037},
                   {"0.156", 1032, 23, 2032},
                   {"0.644", 333, 64, 1333},
                   {"0.56", 22778, 64, 23778},
                   {"0.127", 24734, 56, 25734},
                   {"0.354", 1152, 113, 2152},
                   {"0.014", 25167, 311, 32769},
                   {"0.161", 15697, 138, 32769},
                   {"subtract:squares", 29, 5, 30},
                   {"subtract:squares", 315, 10, 316},
                   {"subtract:squares", 2173, 20, 2174},
                   {"subtract:squares", 7429, 30, 7430},
                   {"subtract:squares", 17312, 40, 17313},
                   {"subtract:squares", 23472, 45, 23473},
                   {"0.6", 1005, 33, 1024},
                   {"0.6", 4074, 126, 4096},
                   {"0.6", 13539, 266, 16384},
                   {"0.6", 18855, 284, 32768},
                   {"grundy", 1016, 29, 1024},
                   {"grundy", 4019, 64, 4096},
                   {"grundy", 16375, 139, 16384},
                   {"grundy", 28304, 195, 32768}};
  for (gsize i = 0; i < G_N_ELEMENTS(published); i++) {
    g_autoptr(Game) game = game_new(published[i].name, 2);
    /* Ask for all the values at once, so that the runs are long enough to use both threads. */
    g_assert_true(values_extend_to(&game->values, published[i].below - 1));
    guint record = 0;
    for (guint heap = 0; heap < published[i].below; heap++)
      if (value_of(game, heap) > value_of(game, record))
        record = heap;
    g_assert_cmpuint(record, ==, published[i].heap);
    g_assert_cmpuint(value_of(game, record), ==, published[i].value);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/values/every-path-agrees-with-the-definition", test_named_games);
  g_test_add_func("/values/threads/random-games-agree-with-the-definition", test_random_games);
  g_test_add_func("/values/threads/late-rare-heaps-are-not-missed", test_shared_batches);
  g_test_add_func("/values/first-values-are-as-published", test_first_values);
  g_test_add_func("/values/periods-are-as-published", test_periods);
  g_test_add_func("/values/records-are-as-published", test_records);
  return g_test_run();
}
