#include "game/notation.h"

/* Parses a position of Nim. Returns its written form, or "error: " and the message. */
static char *parse_and_write(const char *text) {
  g_auto(Rules) rules;
  rules_init(&rules);
  g_auto(Position) position = {0};
  g_autoptr(GError) error = NULL;
  if (!notation_parse_position(&rules, &position, text, &error))
    return g_strconcat("error: ", error->message, NULL);
  GString *out = g_string_new(NULL);
  position_write(&position, out);
  return g_string_free(out, FALSE);
}

/* Each case is an input and a glob pattern that the result of parse_and_write must match. */
static void check_cases(const char *const cases[][2], gsize count) {
  for (gsize i = 0; i < count; i++) {
    g_autofree char *result = parse_and_write(cases[i][0]);
    if (!g_pattern_match_simple(cases[i][1], result))
      g_test_fail_printf("%s gives %s, not %s", cases[i][0], result, cases[i][1]);
  }
}

static void test_heaps_as_typed(void) {
  static const char *const cases[][2] = {
      {"3 4 5", "3/4/5 p1"},
      {"3,4,5 b", "3/4/5 p2"},
      {"1;3;5;7 W", "1/3/5/7 p1"},
      {"(3, 4, 5)", "3/4/5 p1"},
      {"[3,4,5] P2", "3/4/5 p2"},
      {" 3\t 4 / 5 ", "3/4/5 p1"},
      {"100,200,300", "100/200/300 p1"},
      {"1,500", "1/500 p1"},
      {"0/18446744073709551615", "0/18446744073709551615 p1"},
      {"startpos moves A2 moves moves c5", "1/4/0 p1"},
      {"7 moves", "7 p1"},
  };
  check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"1,000", "error: '1,000'*thousands*"},
      {"2/1,500", "error: '1,500'*thousands*"},
      {"1,500 2", "error: '1,500'*thousands*"},
      {"2;1 500", "error: '1 500'*thousands*"},
      {"1.5", "error: *whole number*'1.5'"},
      {"3 -1", "error: *'-1'"},
      {"1e3", "error: *'1e3'"},
      {"0x10", "error: *'0x10'"},
      {"18446744073709551616", "error: *18446744073709551615*"},
      {"", "error: a heap is missing*"},
      {"3//4", "error: a heap is missing*"},
      {"3/4/", "error: a heap is missing*"},
      {"(3,4", "error: *closing*"},
      {"3/4 p3", "error: *'p3'*"},
      {"8/8/8/8/8/8/8/8 w - - 0 1", "error: *'-'*"},
      {"3/4 moves a4", "error: *'a4'*holds only 3"},
      {"3/4 moves a0", "error: *at least 1"},
      {"3/4 moves c1", "error: *no heap c*"},
      {"3/4 moves a1b1", "error: *one heap*"},
      {"3/4 moves a1a1", "error: *split*"},
      {"3/4 moves a3 a1", "error: *empty"},
      {"3/4 moves 2", "error: *like a2"},
      {"3/4 moves a18446744073709551617", "error: *no heap holds more*"},
  };
  check_cases(cases, G_N_ELEMENTS(cases));
}

static void assert_error_code(const char *rules_name, const char *text, BoutonError code) {
  g_auto(Rules) rules;
  rules_init(&rules);
  g_auto(Position) position = {0};
  g_autoptr(GError) error = NULL;
  if (rules_set_name(&rules, word_of(rules_name), &error))
    notation_parse_position(&rules, &position, text, &error);
  g_assert_error(error, BOUTON_ERROR, (int)code);
}

static void test_error_codes(void) {
  assert_error_code("nim", "3//4", BOUTON_ERROR_INPUT);
  assert_error_code("nim", "3/4 moves a4", BOUTON_ERROR_INPUT);
  assert_error_code("subtract:0", "3", BOUTON_ERROR_INPUT);
  assert_error_code("0.8", "3", BOUTON_ERROR_INPUT);
  assert_error_code("nim", "3/4 moves a18446744073709551617", BOUTON_ERROR_LIMIT);
  assert_error_code("subtract:1000001", "3", BOUTON_ERROR_LIMIT);
  assert_error_code("0.777777777777777777777777777777777", "3", BOUTON_ERROR_LIMIT);
}

static void test_labels(void) {
  g_assert_cmpstr(LABEL(25), ==, "z");
  g_assert_cmpstr(LABEL(26), ==, "aa");
  g_assert_cmpstr(LABEL(702), ==, "aaa");
  for (gsize heap = 0; heap < POSITION_MAX_HEAPS; heap += 7) {
    gsize parsed;
    g_assert_true(heap_label_parse(word_of(LABEL(heap)), &parsed));
    g_assert_cmpuint(parsed, ==, heap);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/notation/reads-heaps-as-people-type-them", test_heaps_as_typed);
  g_test_add_func("/notation/refuses-with-the-cause", test_refusals);
  g_test_add_func("/notation/tells-a-limit-from-bad-input", test_error_codes);
  g_test_add_func("/notation/labels-read-back", test_labels);
  return g_test_run();
}
