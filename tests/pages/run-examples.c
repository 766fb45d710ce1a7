/* run-examples PAGE...: runs the examples of each page as GLib tests, one for each section. A
 * relative path is taken from the top of the checkout. */
#include <glib/gstdio.h>

#include "pages/page.h"
#include "support/process.h"

#define STATUS_SKIP 77 /* from skip() in strict.bash */
#define STATUS_SIGPIPE (128 + SIGPIPE)
#define FAILURES_FILE ".failures"
#define TIMEOUT_SECONDS 300 /* some examples build the whole project */

typedef struct {
  const char *page;
  const Section *section;
} Test;

/* Makes the scratch folder look like a checkout whose run scripts start the programs under test.
 * The real scripts would build a release first; tests/packaging tests them. */
static void imitate_checkout(const Scratch *scratch) {
  scratch_link(scratch, ".build/release", BUILD_ROOT);
  scratch_link(scratch, "engine/run", BUILD_ROOT "/bouton");
  scratch_link(scratch, "gui-adapters/examples", SOURCE_ROOT "/gui-adapters/examples");
  scratch_write(scratch, "gui-adapters/run",
                "#!/bin/sh\nname=$1; shift; exec bouton-$name \"$@\"\n");
  g_autofree char *script = scratch_path(scratch, "gui-adapters/run");
  g_assert_no_errno(g_chmod(script, 0755));
}

static gboolean status_matches(const Step *step, int status) {
  /* `yes | head` has succeeded, but in `yes | head && b` the command b has not run. */
  if (status == STATUS_SIGPIPE && step->expected_status == 0)
    return strstr(step->command, "&&") == NULL;
  return status == step->expected_status;
}

static Process *start_command(const Scratch *scratch, const Step *step) {
  g_autofree char *status = g_strdup_printf("EXAMPLE_STATUS=%d", step->expected_status);
  g_autofree char *failures = g_strdup_printf("EXAMPLE_FAILURES=%s/" FAILURES_FILE, scratch);
  const char *strict = "BASH_ENV=" SOURCE_ROOT "/tests/pages/strict.bash";
  const ProcessOptions options = {
      .input = step->text->str, .merge_stderr = TRUE, .env = {strict, status, failures}};
  return process_start_argv(scratch, &options, (const char *[]){"bash", "-c", step->command, NULL});
}

static void run_command(const char *page, const Scratch *scratch, const Step *step) {
  g_autoptr(Process) shell = start_command(scratch, step);
  const char *problem = NULL;
  if (!process_wait_for(shell, TIMEOUT_SECONDS))
    problem = "the command did not end in time";
  else if (scratch_has(scratch, FAILURES_FILE))
    problem = "a command failed";
  else if (shell->status == STATUS_SKIP)
    g_test_skip(g_strchomp(shell->out));
  else if (!status_matches(step, shell->status))
    problem = "the exit status is wrong";
  else if (!text_matches(shell->out, step->expected_output->str))
    problem = "the output is wrong";
  if (problem == NULL)
    return;

  g_autofree char *failures =
      scratch_has(scratch, FAILURES_FILE) ? scratch_read(scratch, FAILURES_FILE) : g_strdup("");
  g_printerr("%s:%u: %s\n%s", page, step->line, problem, failures);
  process_show(shell);
  g_autofree char *title = g_strdup_printf("expected, with exit status %d", step->expected_status);
  text_show(title, step->expected_output->str);
  g_test_fail_printf("%s:%u: %s", page, step->line, problem);
}

static void run_section(gconstpointer data) {
  const Test *test = data;
  g_autoptr(Scratch) scratch = scratch_new();
  imitate_checkout(scratch);
  /* g_test_failed() is true after a skip as well. */
  for (guint i = 0; i < test->section->steps->len && !g_test_failed(); i++) {
    const Step *step = test->section->steps->pdata[i];
    if (step->kind == STEP_SAVE_FILE)
      scratch_write(scratch, step->file_name, step->text->str);
    else
      run_command(test->page, scratch, step);
  }
}

static void add_tests(const char *page, const GPtrArray *sections) {
  for (guint i = 0; i < sections->len; i++) {
    Test *test = g_new(Test, 1);
    *test = (Test){page, sections->pdata[i]};
    g_autofree char *heading = g_strdelimit(g_strdup(test->section->heading), " /#", '-');
    g_autofree char *name = g_build_path("/", "/", page, heading, NULL);
    g_test_add_data_func_full(name, test, run_section, g_free);
  }
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_assert_no_errno(g_chdir(SOURCE_ROOT));
  g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (int i = 1; i < argc; i++) {
    g_autoptr(GError) error = NULL;
    GPtrArray *sections = page_read(argv[i], &error);
    if (sections == NULL) {
      g_printerr("%s\n", error->message);
      return 1;
    }
    g_ptr_array_add(pages, sections);
    if (sections->len == 0) {
      g_printerr("%s: the page has no example to run\n", argv[i]);
      return 1;
    }
    add_tests(argv[i], sections);
  }
  return g_test_run();
}
