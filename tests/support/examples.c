/* Runs the examples in a Markdown or man page. tests/README.md gives the kinds of block. Each
 * section of the page is one test, with a scratch folder of its own. */
#include "support/shell.h"

#define STATUS_SKIP 77

typedef struct {
  char *kind; /* what follows the opening fence */
  GStrv lines;
} Block;

static void block_free(gpointer data) {
  Block *block = data;
  g_free(block->kind);
  g_strfreev(block->lines);
  g_free(block);
}

/* A line of three dots stands for any lines, and three dots within a line for any text. */
static gboolean matches(const char *expected, const char *output) {
  g_autofree char *escaped = g_regex_escape_string(expected, -1);
  g_autoptr(GString) pattern = g_string_new(escaped);
  g_string_prepend(pattern, "\\A\n");
  g_string_replace(pattern, "\n\\.\\.\\.\n", "\n(?:.*\n)*?", 0);
  g_string_replace(pattern, "\\.\\.\\.", ".*", 0);
  g_string_append(pattern, "\\z");
  g_autofree char *subject = g_strconcat("\n", output, NULL);
  return g_regex_match_simple(pattern->str, subject, G_REGEX_RAW, 0);
}

static void check(const char *folder, const char *script, const char *expected) {
  if (g_test_failed())
    return;
  int status;
  g_autofree char *output = shell_run(folder, script, &status);
  if (status == STATUS_SKIP) {
    g_test_skip(g_strchomp(output));
  } else if (status != 0 || !matches(expected, output)) {
    g_printerr("--- ran\n%s--- expected\n%s--- got, with status %d\n%.4000s---\n", script, expected,
               status, output);
    g_test_fail();
  }
}

static void write_file(const char *folder, const char *name, const char *text) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void run_console(const char *folder, GStrv lines) {
  while (*lines != NULL) {
    g_assert_true(g_str_has_prefix(*lines, "$ "));
    if (g_str_has_prefix(*lines, "$ cutegames"))
      check(folder, "command -v cutegames >/dev/null || { echo no cutegames; exit 77; }", "");
    g_autoptr(GString) script = g_string_new(NULL), expected = g_string_new(NULL);
    g_string_append_printf(script, "%s\n", *lines++ + 2);
    for (; *lines != NULL && g_str_has_suffix(lines[-1], "\\"); lines++)
      g_string_append_printf(script, "%s\n", *lines);
    for (; *lines != NULL && !g_str_has_prefix(*lines, "$ "); lines++)
      g_string_append_printf(expected, "%s\n", *lines);
    check(folder, script->str, expected->str);
  }
}

static void run_transcript(const char *folder, const char *flags, GStrv lines) {
  g_autoptr(GString) input = g_string_new(NULL), expected = g_string_new(NULL);
  for (; *lines != NULL; lines++) {
    if (g_str_has_prefix(*lines, "> "))
      g_string_append_printf(input, "%s\n", *lines + 2);
    else
      g_string_append_printf(expected, "%s\n", *lines);
  }
  write_file(folder, "transcript", input->str);
  g_autofree char *script = g_strdup_printf("bouton %s <transcript\n", flags);
  check(folder, script, expected->str);
}

static void run_section(gconstpointer data) {
  const GPtrArray *blocks = data;
  g_autoptr(Scratch) folder = scratch_new();
  /* The folder looks like a checkout whose run scripts start the programs under test. */
  check(folder,
        "mkdir .build engine gui-adapters && ln -s \"$BUILD\" .build/release &&"
        "ln -s \"$BUILD/bouton\" engine/run &&"
        "ln -s \"$SOURCE/gui-adapters/examples\" gui-adapters/ &&"
        "echo 'p=$1; shift; exec bouton-$p \"$@\"' >gui-adapters/run && chmod +x gui-adapters/run",
        "");
  for (guint i = 0; i < blocks->len; i++) {
    const Block *block = blocks->pdata[i];
    const char *file = strstr(block->kind, " file=");
    if (file != NULL) {
      g_autofree char *joined = g_strjoinv("\n", block->lines);
      g_autofree char *text = g_strconcat(joined, "\n", NULL);
      write_file(folder, file + strlen(" file="), text);
    } else if (g_str_has_prefix(block->kind, "transcript")) {
      run_transcript(folder, block->kind + strlen("transcript"), block->lines);
    } else {
      run_console(folder, block->lines);
    }
  }
}

static GStrv read_page(const char *path) {
  g_autofree char *full = g_build_filename(SOURCE_ROOT, path, NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(full, &text, NULL, NULL));
  g_autoptr(GString) page = g_string_new(text);
  static const char *const roff[][2] = {{"\n.EX\n", "\n```console\n"},
                                        {"\n.EE\n", "\n```\n"},
                                        {"\\-", "-"},
                                        {"\\(aq", "'"},
                                        {"\\&", ""},
                                        {"\\e", "\\"}};
  for (gsize i = 0; !g_str_has_suffix(path, ".md") && i < G_N_ELEMENTS(roff); i++)
    g_string_replace(page, roff[i][0], roff[i][1], 0);
  return g_strsplit(page->str, "\n", -1);
}

static Block *read_block(GStrv *cursor) {
  Block *block = g_new(Block, 1);
  block->kind = g_strdup(**cursor + strlen("```"));
  g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
  while (*++*cursor != NULL && !g_str_equal(**cursor, "```"))
    g_strv_builder_add(lines, **cursor);
  g_assert_nonnull(**cursor);
  block->lines = g_strv_builder_end(lines);
  return block;
}

static void add_page(const char *path) {
  g_auto(GStrv) lines = read_page(path);
  const char *heading = "examples";
  GPtrArray *section = NULL;
  for (GStrv line = lines; *line != NULL; line++) {
    if (**line == '#') {
      heading = g_strdelimit(*line + strspn(*line, "# "), " /#", '-');
      section = NULL;
    } else if (g_str_has_prefix(*line, "```")) {
      Block *block = read_block(&line);
      if (!g_regex_match_simple("^console$|^transcript| file=", block->kind, 0, 0)) {
        block_free(block);
        continue;
      }
      if (section == NULL) {
        section = g_ptr_array_new_with_free_func(block_free);
        g_autofree char *name = g_strdup_printf("/%s/%s", path, heading);
        g_test_add_data_func_full(name, section, run_section, (GDestroyNotify)g_ptr_array_unref);
      }
      g_ptr_array_add(section, block);
    }
  }
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  for (int i = 1; i < argc; i++)
    add_page(argv[i]);
  return g_test_run();
}
