/* Tests the listing of winning moves in Moore's Nim when a move may take from many heaps. */
#include "game/families/moore.h"
#include "game/notation.h"
#include "support/game.h"

/* Moore's theorem, written without the engine's code. */
static gboolean is_lost(const Position *position, guint modulus, gboolean misere) {
  gboolean is_ending = misere && position->heaps[position_largest_heap(position)] <= 1;
  for (int column = 0; column < 64; column++) {
    guint n_ones = 0;
    for (gsize i = 0; i < position->n_heaps; i++)
      n_ones += (position->heaps[i] >> column) & 1;
    if (n_ones % modulus != (is_ending && column == 0 ? 1 : 0))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  const Rules *rules;
  const Position *position;
  MoveList list;
  Move previous;
} Walk;

static gboolean move_wins(const Walk *walk, const Move *move) {
  g_auto(Position) after = {0};
  position_copy(&after, walk->position);
  rules_play(walk->rules, &after, move);
  return is_lost(&after, moore_max_heaps(walk->rules) + 1, walk->rules->misere);
}

static gboolean list_if_winning(const Move *move, gpointer data) {
  Walk *walk = data;
  return !move_wins(walk, move) || move_list_add(move, &walk->list);
}

static void test_against_every_move(void) {
  Random random = {1910};
  for (int trial = 0; trial < 120; trial++) {
    g_autofree char *name = g_strdup_printf("moore:%d", 2 + trial % 5);
    g_autoptr(Solver) solver = solver_for(name, trial % 2);
    g_auto(Position) position = {0};
    for (guint64 n_positions = 1; n_positions < 1000;) {
      guint64 size = random_between(&random, 1, 1U << random_between(&random, 0, 4));
      position_add_heap(&position, size);
      n_positions *= size + 1;
    }
    g_autoptr(GString) expected = g_string_new(NULL), listed = g_string_new(NULL);
    Walk walk = {.rules = solver_rules(solver), .position = &position, .list.out = expected};
    rules_each_move(walk.rules, &position, list_if_winning, &walk);
    move_list_finish(&walk.list, "none");
    g_assert_true(solver_write_winning_moves(solver, &position, listed));
    g_assert_cmpstr(listed->str, ==, expected->str);
  }
}

static gboolean check_listed_move(const Move *move, gpointer data) {
  Walk *walk = data;
  g_assert_true(rules_check_move(walk->rules, walk->position, move, NULL));
  g_assert_true(move_wins(walk, move));
  if (walk->list.count > 0)
    g_assert_cmpint(move_compare(&walk->previous, move), <, 0);
  walk->previous = *move;
  return move_list_add(move, &walk->list);
}

static void test_largest_positions(void) {
  Random random = {14};
  for (int trial = 0; trial < 3; trial++) {
    g_autoptr(Solver) solver = solver_for("moore:16", trial % 2);
    effort_begin(solver_effort(solver), (guint64)EFFORT_DEFAULT_MS * NODES_PER_MS,
                 EFFORT_UNLIMITED);
    g_auto(Position) position = {0};
    for (int i = 0; i < 64; i++)
      position_add_heap(&position, random_next(&random));
    g_autoptr(GString) text = g_string_new(NULL);
    Walk walk = {.rules = solver_rules(solver), .position = &position, .list.out = text};
    g_assert_true(solver_each_winning_move(solver, &position, check_listed_move, &walk));
    g_assert_true(walk.list.more);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/moore/the-list-agrees-with-trying-every-move", test_against_every_move);
  g_test_add_func("/moore/64-heaps-of-64-bits-are-listed-in-order", test_largest_positions);
  return g_test_run();
}
