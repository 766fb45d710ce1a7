/* Tests the runner of examples itself: each case is a small page, and what the runner must say. */
#include "support/process.h"

/* In these pages the first command is on line 2. */
#define CONSOLE(lines) "```console\n" lines "\n```\n"
#define GOOD_BLOCK CONSOLE("$ true")
/* Here the script's second line is line 3, and the command that runs it is on line 7. */
#define SCRIPT(line) "```sh file=script\ntrue\n" line "\ntrue\n```\n" CONSOLE("$ sh script")

typedef struct {
  const char *name;
  const char *page;
  const char *message; /* a part of the runner's output */
} Case;

static const Case accepted[] = {
    {"matching-output", CONSOLE("$ seq 11 14\n1...\n...\n14"), "\nok 1"},
    {"a-writer-cut-off-by-head", CONSOLE("$ yes | head -n 1\ny"), "\nok 1"},
    {"a-writer-cut-off-in-a-substitution", CONSOLE("$ a=$(yes | head -n 1); echo $a\ny"), "\nok 1"},
    {"a-status-that-is-shown", CONSOLE("$ true | false\n$ echo $?\n1"), "\nok 1"},
    {"a-status-that-is-declared", CONSOLE("$ exits 1 false | cat; echo on\non"), "\nok 1"},
    {"a-plain-and-list", CONSOLE("$ true && echo 'a; b' 2>&1\na; b"), "\nok 1"},
    {"an-awaited-background-job", CONSOLE("$ true & wait $!"), "\nok 1"},
    {"a-sound-script", SCRIPT("yes | head -n 0"), "\nok 1"},
    {"a-skip", CONSOLE("$ skip 'no such tool'\n$ false"), "# SKIP no such tool"},
    {"a-missing-manager", CONSOLE("$ CUTEGAMES=absent cutegames >log"), "# SKIP absent is not"},
};

static const Case failing[] = {
    {"wrong-output", CONSOLE("$ true\n$ echo a\nb"), "page.md:3: the output is wrong"},
    {"unexpected-standard-error", CONSOLE("$ echo a >&2"), "page.md:2: the output is wrong"},
    {"a-wrong-transcript", "\n```transcript\n> isready\nno\n```\n", "page.md:2: the output"},
    {"a-failure-before-a-semicolon", CONSOLE("$ false; true"), "page.md:2: a command failed"},
    {"a-failure-in-a-pipeline", CONSOLE("$ false | cat"), "page.md:2: a command failed"},
    {"a-failure-beside-sigpipe", CONSOLE("$ false | yes | head -n 0"), "page.md:2: a command"},
    {"a-missing-program", CONSOLE("$ absent 2>log | cat"), "status 127 0"},
    {"a-failure-before-and", CONSOLE("$ false && true"), "page.md:2: the exit status is wrong"},
    {"an-and-list-cut-short", CONSOLE("$ yes | head -n 0 && true"), "page.md:2: the exit status"},
    {"a-failure-in-a-loop", CONSOLE("$ for a in false true; do $a; done"), "page.md:2: a command"},
    {"a-failure-in-a-function", CONSOLE("$ f() { false; true; }; f"), "page.md:2: a command"},
    {"a-failure-in-a-subshell", CONSOLE("$ (false; true) | cat"), "page.md:2: a command"},
    {"a-failure-in-a-substitution", CONSOLE("$ true \"$(false)\""), "page.md:2: a command"},
    {"a-failure-in-a-process-substitution", CONSOLE("$ cat <(false)"), "page.md:2: a command"},
    {"a-failure-in-the-background", CONSOLE("$ false & wait $!; true"), "page.md:2: a command"},
    {"a-failure-beside-a-job", CONSOLE("$ sleep 500 & false; wait $!"), "page.md:2: a command"},
    {"a-failure-in-a-script", SCRIPT("false | cat"), "page.md:7: a command failed\nscript:2: "},
    {"a-failure-in-sh-c", CONSOLE("$ sh -c 'false; true'"), "page.md:2: a command failed"},
    {"success-where-failure-is-shown", CONSOLE("$ true\n$ echo $?\n1"), "page.md:2: the exit"},
    {"another-status-than-is-shown", CONSOLE("$ false\n$ echo $?\n2"), "page.md:2: a command"},
    {"the-status-of-another-command", CONSOLE("$ false | true\n$ echo $?\n1"), "page.md:2: a com"},
    {"another-status-than-is-declared", CONSOLE("$ exits 1 true"), "status 0, not 1"},
    {"a-skip-after-a-failure", CONSOLE("$ true $(false); skip why"), "page.md:2: a command"},
};

static const Case refused[] = {
    {"a-misspelt-console", GOOD_BLOCK "```consol\n$ true\n```\n", "page.md:4: unknown kind"},
    {"a-misspelt-transcript", GOOD_BLOCK "```transcipt\n> d\n```\n", "page.md:4: unknown kind"},
    {"a-misspelt-file", "```sh fil=a\n```\n" GOOD_BLOCK, "page.md:1: unknown kind"},
    {"a-block-of-no-kind", GOOD_BLOCK "```\n```\n", "page.md:4: unknown kind"},
    {"a-block-open-at-the-end", "```console\n$ true\n", "page.md:1: this block is not closed"},
    {"a-block-open-at-the-next", "```text\n" GOOD_BLOCK, "page.md:1: this block is not closed"},
    {"a-short-fence", GOOD_BLOCK "``transcript\n> d\n``\n", "page.md:4: a fence must"},
    {"an-indented-fence", GOOD_BLOCK " ```transcript\n> d\n ```\n", "page.md:4: a fence must"},
    {"a-fence-of-tildes", GOOD_BLOCK "~~~transcript\n> d\n~~~\n", "page.md:4: a fence must"},
    {"a-command-in-a-shown-block", GOOD_BLOCK "```sh\n$ true\n```\n", "page.md:5: this command"},
    {"a-command-in-a-file", SCRIPT("$ true"), "page.md:3: this command"},
    {"a-command-outside-any-block", GOOD_BLOCK "    $ true\n", "page.md:4: this command"},
    {"a-console-without-a-prompt", CONSOLE("true"), "page.md:2: expected a command"},
    {"an-empty-console", "```console\n```\n", "page.md:2: expected a command"},
    {"a-transcript-without-input", "```transcript\n```\n", "page.md:1: a transcript needs"},
    {"an-unused-file", GOOD_BLOCK "```c file=a\n```\n", "page.md:4: no command follows"},
    {"a-page-without-examples", "# Title\n", "page.md: the page has no example"},
    {"and-before-a-semicolon", CONSOLE("$ false && true; true"), "page.md:2: a failure before &&"},
    {"and-in-a-substitution", CONSOLE("$ : \"$(false && :)\""), "page.md:2: a failure before &&"},
    {"and-in-a-script", SCRIPT("false && true"), "page.md:1: a failure before &&"},
    {"negation", CONSOLE("$ ! true; true"), "page.md:2: a failure after !"},
    {"an-abandoned-job", CONSOLE("$ false & true & wait $!"), "page.md:2: a background job"},
    {"the-status-of-a-list", CONSOLE("$ false; false\n$ echo $?\n1"), "page.md:3: 'echo $?' must"},
    {"a-missing-status", CONSOLE("$ false\n$ echo $?"), "page.md:4: 'echo $?' must"},
};

static void check_page(const char *file_name, const Case *test, int expected_status) {
  g_autoptr(Scratch) scratch = scratch_new();
  scratch_write(scratch, file_name, test->page);
  g_autofree char *path = scratch_path(scratch, file_name);
  const char *program = BUILD_ROOT "/tests/pages/run-examples";
  g_autoptr(Process) runner =
      process_start_argv(scratch, &(ProcessOptions){.merge_stderr = TRUE},
                         (const char *[]){program, "--keep-going", path, NULL});
  process_wait(runner);
  if (runner->status != expected_status || strstr(runner->out, test->message) == NULL) {
    process_show(runner);
    text_show("expected", test->message);
    g_test_fail();
  }
}

static void test_page_passes(gconstpointer test) {
  check_page("page.md", test, 0);
}

static void test_page_fails(gconstpointer test) {
  check_page("page.md", test, 1);
}

static void test_man_page_fails_at_its_line(void) {
  const Case test = {.page = ".TH A 6\n.EX\n$ false | cat \\-\n.EE\n",
                     .message = "page.6:3: a com"};
  check_page("page.6", &test, 1);
}

static void add_cases(const char *prefix, const Case *cases, gsize count, GTestDataFunc function) {
  for (gsize i = 0; i < count; i++) {
    g_autofree char *name = g_strconcat(prefix, cases[i].name, NULL);
    g_test_add_data_func(name, &cases[i], function);
  }
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  add_cases("/runner/accepts/", accepted, G_N_ELEMENTS(accepted), test_page_passes);
  add_cases("/runner/catches/", failing, G_N_ELEMENTS(failing), test_page_fails);
  add_cases("/runner/refuses/", refused, G_N_ELEMENTS(refused), test_page_fails);
  g_test_add_func("/runner/catches/a-failure-in-a-man-page", test_man_page_fails_at_its_line);
  return g_test_run();
}
