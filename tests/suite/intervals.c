/* The intervals of files that repeat their positions. */
#include "base/random.h"
#include "support/process.h"
#include "json/reader.h"

/* The seed is mixed with the position, so this agent always gives a position the same answer. */
static json_t *score(const char *positions, guint skill, guint seed) {
  g_autoptr(Process) suite =
      process_run_with(NULL, &(ProcessOptions){.input = positions},
                       "bouton-suite --json - -- bouton --skill %u --seed %u", skill, seed);
  assert_status(suite, 0);
  return json_read_object(word_of(suite->out), NULL);
}

static double bound(json_t *tally, guint end) {
  return json_number_value(json_array_get(json_object_get(tally, "interval"), end));
}

static void assert_same_interval(json_t *a, json_t *b) {
  for (guint end = 0; end < 2; end++)
    g_assert_cmpfloat_with_epsilon(bound(a, end), bound(b, end), 1e-12);
}

static void test_repeating_a_file_changes_no_interval(void) {
  g_autoptr(GString) once = g_string_new(NULL), often = g_string_new(NULL);
  for (guint i = 1; i <= 20; i++)
    g_string_append_printf(once, "%u %u\n", i, 2 * i);
  for (guint i = 0; i < 50; i++)
    g_string_append(often, once->str);
  g_autoptr(json_t) few = score(once->str, 10, 1), many = score(often->str, 10, 1);
  g_assert_cmpint(json_integer_value(json_object_get(many, "graded")), ==, 1000);
  g_assert_cmpint(json_integer_value(json_object_get(many, "distinct")), ==, 20);
  assert_same_interval(few, many);
  json_t *sizes = json_object_get(few, "by_size");
  g_assert_cmpuint(json_array_size(sizes), ==, 5);
  for (guint i = 0; i < 5; i++)
    assert_same_interval(json_array_get(sizes, i),
                         json_array_get(json_object_get(many, "by_size"), i));
}

/* Among an odd number of heaps of 2, just half of the moves win. A 95% interval misses that in more
 * than four runs of 20 about once in 400 tries. One for independent trials would miss in most. */
static void test_interval_holds_the_true_accuracy(void) {
  Random random = {1};
  g_autoptr(GString) positions = g_string_new(NULL);
  for (guint n = 1; n <= 15; n++) {
    g_autoptr(GString) line = g_string_new("2");
    for (guint i = 0; i < n; i++)
      g_string_append(line, " 2 2");
    for (guint64 copies = random_between(&random, 1, 40); copies > 0; copies--)
      g_string_append_printf(positions, "%s\n", line->str);
  }
  guint n_misses = 0;
  for (guint seed = 1; seed <= 20; seed++) {
    g_autoptr(json_t) tally = score(positions->str, 0, seed);
    g_assert_cmpfloat_with_epsilon(json_number_value(json_object_get(tally, "chance")), 0.5, 1e-12);
    g_assert_cmpfloat(bound(tally, 1) - bound(tally, 0), <, 0.6);
    n_misses += bound(tally, 0) > 0.5 || bound(tally, 1) < 0.5;
  }
  g_assert_cmpuint(n_misses, <=, 4);
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/suite/repeating-a-file-changes-no-interval",
                  test_repeating_a_file_changes_no_interval);
  g_test_add_func("/suite/interval-holds-the-true-accuracy", test_interval_holds_the_true_accuracy);
  return g_test_run();
}
