/* `bouton solve --file` on files as people and spreadsheets save them. */
#include "support/process.h"

#define AT_LINE_1 "bouton solve: standard input, line 1: "
#define NO_BREAK_SPACE "\302\240"

static Process *solve_bytes(const char *bytes, gsize size, int status) {
  const ProcessOptions options = {.input = bytes, .input_size = size};
  Process *solver = process_run_with(NULL, &options, "bouton solve --file -");
  if (solver->status != status)
    text_show("input", bytes);
  assert_status(solver, status);
  return solver;
}

static Process *solve(const char *text, int status) {
  return solve_bytes(text, strlen(text), status);
}

/* Asserts the first column of the output: a position for each row, or - for a row in error. */
static void assert_positions(const Process *solver, const char *expected) {
  assert_stdout(solver, "position\toutcome\t...\n...\n");
  g_autofree char *column = text_find_all(solver->out, "^(?!position)([^\t\n]*)\t");
  if (!g_str_equal(column, expected))
    process_show(solver);
  g_assert_cmpstr(column, ==, expected);
}

static void assert_reads_as(const char *text, const char *positions) {
  g_autoptr(Process) solver = solve(text, 0);
  assert_positions(solver, positions);
}

static void test_ways_of_saving(void) {
  const char *const texts[] = {
      "3/4/5\n1/2 p2\n",
      "\357\273\2773,4,5\r\n1,2,p2\r\n", /* with a byte order mark */
      "3;4;5;\r;;;\r1;2;;p2",
      "\"a\",\"b\",\"c\"\n\"3\",\"4\",\"5\"\n\"1\",\"2\",\"\",\"p2\"\n",
      "\t3\t4\t5\n\t1\t2\tp2\n",
      "3" NO_BREAK_SPACE "4" NO_BREAK_SPACE "5\n\"1/2 p2\",\n",
      "Mis\350re\n3\2404\2405\n\"# note\",,\n1 2 b\n", /* in Latin-1 */
      "Index of games\nsep=;\n3; 4; 5\n(1, 2) p2",
      "3,4.0,5.0\n1,2.0,,p2",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    assert_reads_as(texts[i], "3/4/5 p1\n1/2 p2\n");
}

static void test_utf16(void) {
  gsize size;
  g_autofree char *bytes = g_convert("3 4 5\n", -1, "UTF-16", "UTF-8", NULL, &size, NULL);
  g_autoptr(Process) solver = solve_bytes(bytes, size, 0);
  assert_stderr(solver, "");
  assert_positions(solver, "3/4/5 p1\n");
}

static void test_index_column(void) {
  const char *const texts[] = {
      "id,a,b\n1,3,4",          ",a,b\n0,3,4",      "#;a;b\n1;3;4",
      "a\tb\tGame ID\n3\t4\t1", "index a b\n1 3 4", ",0,1\n0,3,4",
      "\"a\" \"b\"\n\"1\" 3 4", "a\tb\n1\t3\t4",    "\"a\" \"b\"\n\"7\" 3 4",
      "\"x\"\n\"1\" 20",        ",0\n0,5",          "a,b,won\n3,4,\n3,4,1",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(Process) solver = solve(texts[i], 1);
    g_assert_cmpuint(text_count(solver->err, "line 1: a column is headed as an index"), ==, 1);
  }
}

static void test_titles(void) {
  const char *const titles[] = {
      "Nim openings",      "\"Nim openings\"", "Nim openings\t\t", "Openings, easy",
      "\"a\" \"b\" \"c\"", "  Nim openings",   "INF 101 homework",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++) {
    g_autofree char *text = g_strconcat(titles[i], "\n1 3 5", NULL);
    assert_reads_as(text, "1/3/5 p1\n");
  }
  g_autoptr(Process) solver = solve("None of these\n", 0);
  assert_stderr(solver, AT_LINE_1 "skipped as a heading: 'None of these'\n");
}

static void test_harmless_columns(void) {
  assert_reads_as("a,b,c\n100,200,", "100/200 p1\n");
  assert_reads_as("\t100,200\t# note", "100/200 p1\n");
  assert_reads_as("a\tb\n1\t3\tp2", "1/3 p2\n");
  assert_reads_as("a,b,result\n3,4,", "3/4 p1\n");
  assert_reads_as("a,heap with id\n3,4", "3/4 p1\n");
  assert_reads_as("number\n7", "7 p1\n");
}

static void test_ambiguous_rows(void) {
  const char *const texts[] = {"\"1,500\",p2", "9007199254740992.0", "3\"4",
                               "\"x\"\n\"1\" \"3/4/5\""};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(Process) solver = solve(texts[i], 1);
    assert_stdout(solver, "position\t...\n-\terror\t...\n");
  }
  g_autoptr(Process) solver = solve("3/4/5\t1\n", 1);
  assert_stderr(solver, AT_LINE_1 "a cell holds a whole position, ...\n");
}

static void test_archive(void) {
  const char gzip[] = "\x1f\x8b\x08\0\0\0\0\0\0\x03\x33\xe6\x02\0\xd1\x7f\x67\x55\x02\0\0\0";
  g_autoptr(Process) solver = solve_bytes(gzip, sizeof(gzip) - 1, 1);
  assert_stderr(solver,
                "bouton solve: standard input is a workbook or an archive, not text; ...\n");
}

static void test_thousands_marks(void) {
  g_autoptr(Process) cells = solve("\"1,500\",\"2\"\n1,500\t2\n", 1);
  g_assert_cmpuint(text_count(cells->err, "^.*thousands"), ==, 2);
  g_autoptr(Process) rows = solve("\"1,500\"\n12,345,678;;\n1,500\n\"3,4,5\"\n", 1);
  assert_positions(rows, "-\n-\n1/500 p1\n3/4/5 p1\n");
  g_assert_cmpuint(text_count(rows->err, "^.*thousands"), ==, 3);
}

static void test_missing_values(void) {
  g_autoptr(Process) missing = solve("a,b\nNaN,4\nNA,4\n1,2\n", 1);
  assert_stdout(missing, "position\t...\n-\terror\t...\n-\terror\t...\n1/2 p1\twin\t...\n");
  g_autoptr(Process) errors = solve("3\t#N/A\t5\n#REF!,4,5\n", 1);
  g_assert_cmpuint(text_count(errors->err, "spreadsheet error"), ==, 2);
}

static void assert_warns(const char *text, const char *row, const char *other_reading) {
  g_autoptr(Process) solver = solve(text, 0);
  g_autofree char *warning = g_strdup_printf(
      AT_LINE_1 "'%s' and any like it are read as heaps, but may be %s...\n", row, other_reading);
  assert_stderr(solver, warning);
}

static void test_warnings(void) {
  assert_warns("3/4/2005\n1/2/2003", "3/4/2005", "a date");
  assert_warns("1" NO_BREAK_SPACE "500", "1 500", "one number");
  assert_warns("1,500\n2,500", "1,500", "one number");
  assert_warns("0,1,2", "0,1,2", "a heading");
  assert_warns("3 4 5\t1", "3 4 5;1", "heaps in one column");
  g_autoptr(Process) plain = solve("1 500\n3/4/2005 p1\n40/4/2005", 0);
  assert_stderr(plain, "");
  assert_positions(plain, "1/500 p1\n3/4/2005 p1\n40/4/2005 p1\n");
}

static void test_each_warning_once(void) {
  g_autoptr(Process) solver = solve("1 3 4\n3/4/2005\n3 4;1\n3/4/2005\n1,500\tp2", 0);
  g_autofree char *readings = text_find_all(solver->err, "may be (\\S+ \\S+)");
  g_assert_cmpstr(readings, ==, "a date\nheaps in\none number\n");
}

static void test_only_headings(void) {
  g_autoptr(Process) solver = solve("fen 1\nfen 2\n", 1);
  assert_stderr(solver, "...\nbouton solve: standard input holds only headings; "
                        "a position begins with its heaps, like 3/4/5\n");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/file/reads-the-same-however-it-was-saved", test_ways_of_saving);
  g_test_add_func("/file/may-be-utf-16", test_utf16);
  g_test_add_func("/file/with-an-index-column-is-refused", test_index_column);
  g_test_add_func("/file/may-have-a-title", test_titles);
  g_test_add_func("/file/may-have-empty-columns-comments-and-sides", test_harmless_columns);
  g_test_add_func("/file/gives-an-error-for-an-ambiguous-row", test_ambiguous_rows);
  g_test_add_func("/file/that-is-an-archive-is-refused", test_archive);
  g_test_add_func("/file/never-splits-a-cell-at-a-thousands-mark", test_thousands_marks);
  g_test_add_func("/file/gives-an-error-for-a-missing-value", test_missing_values);
  g_test_add_func("/file/warns-of-a-row-with-another-reading", test_warnings);
  g_test_add_func("/file/gives-each-kind-of-warning-once", test_each_warning_once);
  g_test_add_func("/file/of-headings-alone-is-refused", test_only_headings);
  return g_test_run();
}
