/* Checks that each stored input meets the game that it was written for. The first argument is the
 * corpus folder. */
#include "fuzz/fuzz.h"

static void check_input(const char *path) {
  g_autofree char *input = NULL;
  gsize size;
  g_assert_true(g_file_get_contents(path, &input, &size, NULL));
  g_auto(Rules) rules;
  g_autofree char *text = fuzz_rules_and_text((const guint8 *)input, size, &rules);
  g_autofree char *understood =
      g_strdup_printf("%s%s\n%s", rules.misere ? FUZZ_MISERE : "", rules.name, text);
  g_assert_cmpstr(understood, ==, input);
}

static void each_input_names_its_game(gconstpointer corpus) {
  const char *targets[] = {"move", "position", "rules"};
  for (gsize i = 0; i < G_N_ELEMENTS(targets); i++) {
    g_autofree char *folder = g_build_filename(corpus, targets[i], NULL);
    g_autoptr(GDir) inputs = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(inputs);
    for (const char *name; (name = g_dir_read_name(inputs)) != NULL;) {
      g_autofree char *path = g_build_filename(folder, name, NULL);
      check_input(path);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/fuzz/each-input-names-its-game", argv[1], each_input_names_its_game);
  return g_test_run();
}
