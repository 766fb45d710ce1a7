/* In every game that the engine offers, Bouton scores 100%, and a random player scores `chance`. */
#include <math.h>

#include "game/rules.h"
#include "support/input.h"
#include "json/reader.h"

#define N_POSITIONS 200

/* Among dozens of games, some would miss a 95% interval. This one is so wide that a new game is
 * unlikely to need other seeds. */
#define MAX_STANDARD_ERRORS 4

static Rules rules_named(const char *name, gboolean misere) {
  Rules rules;
  rules_init(&rules);
  g_assert_true(rules_set_name(&rules, word_of(name), NULL));
  rules.misere = misere;
  return rules;
}

static gboolean count_move(G_GNUC_UNUSED const Move *move, gpointer count) {
  ++*(guint *)count;
  return TRUE;
}

/* Heaps in descending order suit every game, and small ones are proven at once. */
static char *draw_positions(const Rules *rules) {
  gsize n_heaps = rules_required_heaps(rules) > 0 ? rules_required_heaps(rules) : 3;
  Random random = {1};
  GString *text = g_string_new(NULL);
  g_auto(Position) position = {0};
  for (guint i = 0; i < N_POSITIONS; i++) {
    position_reset(&position);
    for (guint64 size = n_heaps == 1 ? 200 : 12; position.n_heaps < n_heaps;) {
      size = random_between(&random, size / 2, size);
      position_add_heap(&position, size);
    }
    rules_arrange(rules, &position);
    g_assert_true(rules_prepare_start(rules, &position, NULL));
    guint n_moves = 0;
    rules_each_move(rules, &position, count_move, &n_moves);
    g_assert_cmpfloat(rules_count_moves(rules, &position), ==, n_moves);
    position_write(&position, text);
    g_string_append_c(text, '\n');
  }
  return g_string_free(text, FALSE);
}

static json_t *score(const char *positions, const Rules *rules, const char *agent) {
  g_autoptr(Process) suite = process_run_with(NULL, &(ProcessOptions){.input = positions},
                                              "bouton-suite --json --rules '%s' %s - -- %s",
                                              rules->name, rules->misere ? "--misere" : "", agent);
  assert_status(suite, 0);
  return json_read_object(word_of(suite->out), NULL);
}

static void check_game(const Rules *rules) {
  g_test_message("%s%s", rules->name, rules->misere ? ", misere" : "");
  g_autofree char *positions = draw_positions(rules);
  g_autoptr(json_t) perfect = score(positions, rules, "bouton");
  gint64 graded = json_integer_value(json_object_get(perfect, "graded"));
  g_assert_cmpint(graded, >=, N_POSITIONS / 10);
  g_assert_cmpint(json_integer_value(json_object_get(perfect, "correct")), ==, graded);
  g_assert_cmpint(json_integer_value(json_object_get(perfect, "unproven")), ==, 0);
}

/* The seed of a weak engine is mixed with the position, so only distinct positions are independent
 * trials. */
static void check_chance(const Rules *rules) {
  g_autofree char *drawn = draw_positions(rules);
  g_autofree char *positions = text_sort_lines(drawn, TRUE);
  g_autoptr(json_t) random = score(positions, rules, "bouton --skill 0 --seed 1");
  double chance = json_number_value(json_object_get(random, "chance"));
  double n = (double)json_integer_value(json_object_get(random, "graded"));
  g_assert_cmpfloat(chance, >, 0);
  g_assert_cmpfloat(fabs(json_number_value(json_object_get(random, "accuracy")) - chance), <=,
                    MAX_STANDARD_ERRORS * sqrt(chance * (1 - chance) / n));
}

static void for_each_game(void (*check)(const Rules *rules)) {
  g_autoptr(Process) engine = run_on_input("bouton", "query games\n");
  g_auto(GStrv) words = g_strsplit(g_strchomp(engine->out), " ", -1);
  g_assert_cmpstr(words[0], ==, "response");
  g_assert_cmpuint(g_strv_length(words), >, 10);
  for (GStrv name = words + 1; *name != NULL; name++) {
    for (int misere = 0; misere <= 1; misere++) {
      g_auto(Rules) rules = rules_named(*name, misere);
      check(&rules);
    }
  }
}

static void test_bouton_is_always_correct(void) {
  for_each_game(check_game);
}

static void test_random_play_is_near_chance(void) {
  for_each_game(check_chance);
}

/* A 95% interval misses in one run of 20, and in more than four of 20 about once in 400 tries. */
static void test_interval_of_random_play_holds_chance(void) {
  g_autoptr(Process) draw =
      process_run_ok(NULL, "bouton positions --heaps 4 --max 15 --count 400 --won 1 --seed 1");
  g_auto(Rules) rules = rules_named("nim", FALSE);
  guint n_misses = 0;
  for (guint seed = 1; seed <= 20; seed++) {
    g_autofree char *agent = g_strdup_printf("bouton --skill 0 --seed %u", seed);
    g_autoptr(json_t) random = score(draw->out, &rules, agent);
    json_t *interval = json_object_get(random, "interval");
    double chance = json_number_value(json_object_get(random, "chance"));
    if (chance < json_number_value(json_array_get(interval, 0)) ||
        chance > json_number_value(json_array_get(interval, 1)))
      n_misses++;
  }
  g_assert_cmpuint(n_misses, <=, 4);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/suite/bouton-is-always-correct", test_bouton_is_always_correct);
  g_test_add_func("/suite/random-play-is-near-chance", test_random_play_is_near_chance);
  g_test_add_func("/suite/interval-of-random-play-holds-chance",
                  test_interval_of_random_play_holds_chance);
  return g_test_run();
}
