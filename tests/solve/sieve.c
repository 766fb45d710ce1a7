/* Tests the sieve through the solver, on positions too large for the oracle. */
#include "game/notation.h"
#include "solve/kernel/instructions.h"
#include "support/game.h"
#include "support/oracle.h"

static Position parse(Solver *solver, const char *heaps) {
  Position position = {0};
  g_assert_true(notation_parse_position(solver_rules(solver), &position, heaps, NULL));
  return position;
}

/* Counts down through the box below `top`. Returns FALSE after the empty position. */
static gboolean step_down(Position *position, const Position *top) {
  for (gsize i = 0; i < top->n_heaps; i++) {
    if (position->heaps[i]-- > 0)
      return TRUE;
    position->heaps[i] = top->heaps[i];
  }
  return FALSE;
}

/* Listing the winning moves decides every position below, where finding one may stop early. */
static void sieve_up_to(Solver *solver, const Position *top) {
  g_autoptr(GString) moves = g_string_new(NULL);
  g_assert_true(solver_write_winning_moves(solver, top, moves));
}

/* ---- Published solutions ---- */

/* The lost positions of Circular Nim with n heaps and windows of k, up to turning and mirroring.
 * They are from Dufour and Heubach, "Circular Nim games", arXiv:1211.0091. */
typedef gboolean (*Formula)(const guint64 *h);

static gboolean is_lost_4_2(const guint64 *h) {
  return h[0] == h[2] && h[1] == h[3];
}

static gboolean is_lost_5_2(const guint64 *h) {
  return h[1] == h[4] && h[0] + h[1] == h[2] + h[3] && h[0] >= MAX(h[1], MAX(h[2], h[3]));
}

static gboolean is_lost_5_3(const guint64 *h) {
  return h[0] == 0 && h[1] == h[4] && h[1] == h[2] + h[3];
}

static gboolean is_lost_6_3(const guint64 *h) {
  return h[0] + h[1] == h[3] + h[4] && h[1] + h[2] == h[4] + h[5];
}

static gboolean is_lost_6_4(const guint64 *h) {
  for (int i = 1; i < 6; i++)
    if (h[i] < h[0])
      return FALSE;
  return is_lost_6_3(h) && (h[0] ^ h[2] ^ h[4]) == 0;
}

static gboolean is_lost_8_6(const guint64 *h) {
  return h[0] == 0 && h[1] == h[7] && h[2] + h[3] == h[1] && h[5] + h[6] == h[1] &&
         h[4] == MIN(h[1], h[2] + h[6]);
}

static gboolean fits_some_way_round(Formula formula, const Position *position) {
  gsize n = position->n_heaps;
  guint64 forwards[16], backwards[16];
  for (gsize i = 0; i < n; i++)
    forwards[i] = forwards[n + i] = backwards[n - 1 - i] = backwards[2 * n - 1 - i] =
        position->heaps[i];
  for (gsize start = 0; start < n; start++)
    if (formula(forwards + start) || formula(backwards + start))
      return TRUE;
  return FALSE;
}

static void check_formula(const char *name, const char *heaps, Formula formula) {
  g_test_message("%s %s", name, heaps);
  g_autoptr(Solver) solver = solver_for(name, FALSE);
  g_auto(Position) top = parse(solver, heaps), position = parse(solver, heaps);
  sieve_up_to(solver, &top);
  do
    g_assert_cmpint(solver_outcome(solver, &position), ==,
                    fits_some_way_round(formula, &position) ? OUTCOME_LOSS : OUTCOME_WIN);
  while (step_down(&position, &top));
}

/* A heap above 31 takes more than one word of the sieve. */
static void test_published_solutions(void) {
  check_formula("circular:2", "70/4/66/5", is_lost_4_2);
  check_formula("circular:2", "1100/1/40/1", is_lost_4_2);
  check_formula("circular:2", "9/8/10/7/9", is_lost_5_2);
  check_formula("circular:2", "40/2/35/8/3", is_lost_5_2);
  check_formula("circular:3", "8/9/7/10/9", is_lost_5_3);
  check_formula("circular:3", "5/6/7/6/5/6", is_lost_6_3);
  check_formula("circular:4", "7/5/6/6/7/5", is_lost_6_4);
  check_formula("circular:6", "3/4/3/3/4/3/3/4", is_lost_8_6);
}

/* ---- Interruptions and later questions ---- */

typedef struct {
  const char *name, *heaps;
  gboolean misere, asks_value;
} Case;

static const Case cases[] = {
    {"circular:3", .heaps = "6/7/8/9/6/7/8"},
    {"circular:2", "40/35/9/12/11", .misere = TRUE},
    {"circular:2", "6/7/8/9/6", .asks_value = TRUE},
    {"moore:2", "9/8/7/9/10", .asks_value = TRUE},
    {"chomp", .heaps = "11/11/11/11/10/10/9/9/9"},
    {"chomp", "8/8/8/8/8/7/7", .asks_value = TRUE},
    {"staircase", "9/8/7/9/8", .misere = TRUE},
    {"wythoff", "300/200", .asks_value = TRUE},
};

/* Returns whether the answer is known. */
static gboolean ask(Solver *solver, const Case *test, const Position *position, guint64 max_nodes,
                    GString *answer) {
  effort_begin(solver_effort(solver), max_nodes, EFFORT_UNLIMITED);
  text_clear(answer);
  if (!test->asks_value)
    return solver_write_winning_moves(solver, position, answer);
  UInt128 value;
  gboolean is_known = solver_value(solver, position, &value);
  uint128_write(value, answer);
  return is_known;
}

/* Each question gets a tenth of the nodes that the answer takes. */
static void test_goes_on(void) {
  for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
    g_test_message("%s %s", test->name, test->heaps);
    g_autoptr(Solver) whole = solver_for(test->name, test->misere);
    g_autoptr(Solver) sliced = solver_for(test->name, test->misere);
    g_auto(Position) position = parse(whole, test->heaps);
    g_autoptr(GString) expected = g_string_new(NULL), answer = g_string_new(NULL);
    g_assert_true(ask(whole, test, &position, EFFORT_UNLIMITED, expected));
    guint n_slices = 1;
    while (!ask(sliced, test, &position, effort_nodes(solver_effort(whole)) / 10, answer))
      g_assert_cmpuint(++n_slices, <=, 15);
    g_assert_cmpuint(n_slices, >=, 3);
    g_assert_cmpstr(answer->str, ==, expected->str);
  }
}

/* Follows a random game to its end. A value may need layers that the first did not. */
static void test_keeps_its_work(void) {
  Random random = {3};
  for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
    g_test_message("%s %s", test->name, test->heaps);
    g_autoptr(Solver) solver = solver_for(test->name, test->misere);
    const Rules *rules = solver_rules(solver);
    g_auto(Position) position = parse(solver, test->heaps);
    g_autoptr(GString) expected = g_string_new(NULL), answer = g_string_new(NULL);
    g_assert_true(ask(solver, test, &position, EFFORT_UNLIMITED, expected));
    g_assert_true(ask(solver, test, &position, 0, answer));
    g_assert_cmpstr(answer->str, ==, expected->str);
    while (!rules_is_over(rules, &position)) {
      Move move;
      rules_random_move(rules, &position, &random, &move);
      rules_play(rules, &position, &move);
      g_autoptr(Solver) fresh = solver_new(rules);
      g_assert_true(ask(fresh, test, &position, EFFORT_UNLIMITED, expected));
      g_assert_true(ask(solver, test, &position, test->asks_value ? EFFORT_UNLIMITED : 0, answer));
      g_assert_cmpstr(answer->str, ==, expected->str);
    }
  }
}

/* Unrelated positions, as in a file, lead to one sieve that holds them all. */
static void test_grows(void) {
  g_autoptr(Solver) once = solver_for("circular:3", FALSE);
  g_autoptr(Solver) solver = solver_for("circular:3", FALSE);
  g_auto(Position) position = parse(once, "12/12/12/12/12/12");
  sieve_up_to(once, &position);
  Random random = {8};
  guint64 nodes_at_half = 0;
  for (int i = 0; i < 400; i++) {
    for (gsize heap = 0; heap < position.n_heaps; heap++)
      position.heaps[heap] = random_between(&random, 3, 12);
    sieve_up_to(solver, &position);
    g_assert_cmpint(solver_outcome(solver, &position), ==,
                    is_lost_6_3(position.heaps) ? OUTCOME_LOSS : OUTCOME_WIN);
    if (i == 200)
      nodes_at_half = effort_nodes(solver_effort(solver));
  }
  g_assert_cmpuint(effort_nodes(solver_effort(solver)), ==, nodes_at_half);
  g_assert_cmpuint(nodes_at_half, <, 3 * effort_nodes(solver_effort(once)));
}

/* ---- The inner loops ---- */

/* Returns the value, or in misère play the outcome, of every position in the box. */
static GArray *solve_box(const char *name, gboolean misere, const char *heaps) {
  g_autoptr(Solver) solver = solver_for(name, misere);
  g_auto(Position) top = parse(solver, heaps), position = parse(solver, heaps);
  GArray *answers = g_array_new(FALSE, FALSE, sizeof(guint64));
  sieve_up_to(solver, &top);
  do {
    UInt128 answer = {.low = solver_outcome(solver, &position) == OUTCOME_WIN};
    g_assert_true(misere || solver_value(solver, &position, &answer));
    g_array_append_val(answers, answer.low);
  } while (step_down(&position, &top));
  return answers;
}

/* Ten windows take two vectors. */
static void test_inner_loops_agree(void) {
  static const char *const boxes[][2] = {{"circular:2", "40/3/34/2/2"},
                                         {"circular:3", "2/1/2/2/1/2/1/2/2/1"},
                                         {"moore:2", "5/4/5/3/4"}};
  g_unsetenv("BOUTON_PORTABLE");
  if (instructions_choose() == INSTRUCTIONS_PORTABLE) {
    g_test_skip("this processor has only the portable loop");
    return;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(boxes); i++) {
    for (int misere = FALSE; misere <= TRUE; misere++) {
      g_autoptr(GArray) vector = solve_box(boxes[i][0], misere, boxes[i][1]);
      g_setenv("BOUTON_PORTABLE", "1", TRUE);
      g_autoptr(GArray) portable = solve_box(boxes[i][0], misere, boxes[i][1]);
      g_unsetenv("BOUTON_PORTABLE");
      g_assert_cmpmem(vector->data, vector->len * sizeof(guint64), portable->data,
                      portable->len * sizeof(guint64));
    }
  }
}

/* The count tells the sieve when to look for a move. On a small circle, windows overlap at both
 * ends. */
static void test_circular_moves_are_counted(void) {
  Random random = {12};
  for (int width = 1; width <= 7; width++) {
    g_autofree char *name = g_strdup_printf("circular:%d", width);
    g_autoptr(Solver) solver = solver_for(name, FALSE);
    g_autoptr(Oracle) oracle = oracle_new(name, FALSE);
    for (int trial = 0; trial < 75; trial++) {
      Heaps heaps = {.count = 1 + trial % 15};
      g_auto(Position) position = {0};
      for (int i = 0; i < heaps.count; i++) {
        position_add_heap(&position, random_between(&random, 0, width < 5 ? 4 : 2));
        heaps.sizes[i] = (int)position.heaps[i];
      }
      g_assert_cmpfloat(rules_count_moves(solver_rules(solver), &position), ==,
                        (double)oracle_perft(oracle, &heaps, 1));
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sieve/circular-nim-agrees-with-published-solutions", test_published_solutions);
  g_test_add_func("/sieve/goes-on-where-it-was-interrupted", test_goes_on);
  g_test_add_func("/sieve/keeps-its-work-for-the-rest-of-the-game", test_keeps_its_work);
  g_test_add_func("/sieve/grows-to-hold-unrelated-positions", test_grows);
  g_test_add_func("/sieve/portable-and-vector-loops-agree", test_inner_loops_agree);
  g_test_add_func("/sieve/circular-moves-are-counted-exactly", test_circular_moves_are_counted);
  return g_test_run();
}
