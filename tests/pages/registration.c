/* Checks that no page of the checkout has examples that are never run. */
#include <glib/gstdio.h>

#include "pages/page.h"

static gboolean holds_foreign_files(const char *folder) {
  g_autofree char *build_file = g_build_filename(folder, "build.ninja", NULL);
  return g_str_has_suffix(folder, "node_modules") || g_file_test(build_file, G_FILE_TEST_EXISTS);
}

/* Returns the path of every Markdown page and man page, relative to the current folder. */
static GPtrArray *find_pages(void) {
  GPtrArray *pages = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(folders, g_strdup(""));
  for (guint i = 0; i < folders->len; i++) {
    const char *folder = folders->pdata[i];
    g_autoptr(GDir) entries = g_dir_open(i == 0 ? "." : folder, 0, NULL);
    g_assert_nonnull(entries);
    for (const char *name; (name = g_dir_read_name(entries)) != NULL;) {
      g_autofree char *path = g_build_filename(folder, name, NULL);
      if (*name == '.' || holds_foreign_files(path))
        continue;
      if (g_file_test(path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(folders, g_steal_pointer(&path));
      else if (g_regex_match_simple("\\.(md|[1-8])$", name, 0, 0))
        g_ptr_array_add(pages, g_steal_pointer(&path));
    }
  }
  return pages;
}

static void test_every_page_with_examples_is_a_test(void) {
  /* This is Meson's own list of the tests, whichever meson.build declares them. */
  g_autofree char *tests = NULL;
  g_assert_true(g_file_get_contents(BUILD_ROOT "/meson-info/intro-tests.json", &tests, NULL, NULL));
  g_assert_no_errno(g_chdir(SOURCE_ROOT));
  g_autoptr(GPtrArray) pages = find_pages();
  g_assert_true(g_ptr_array_find_with_equal_func(pages, "engine/README.md", g_str_equal, NULL));

  for (guint i = 0; i < pages->len; i++) {
    const char *page = pages->pdata[i];
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) sections = page_read(page, &error);
    g_autofree char *as_argument = g_strdup_printf("\"%s\"]", page);
    if (sections == NULL) {
      g_printerr("%s\n", error->message);
      g_test_fail();
    } else if (sections->len > 0 && strstr(tests, as_argument) == NULL) {
      g_printerr("%s has examples that no test runs; add it to tests/pages/meson.build\n", page);
      g_test_fail();
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pages/every-page-with-examples-is-a-test",
                  test_every_page_with_examples_is_a_test);
  return g_test_run();
}
