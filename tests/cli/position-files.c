/* `bouton solve --file` on files as people and spreadsheets save them. */
#include "support/process.h"

#define NO_BREAK_SPACE "\302\240"

static Process *solve_bytes(const char *flags, const char *bytes, gsize size, int status) {
  const ProcessOptions options = {.input = bytes, .input_size = size};
  Process *solver = process_run_with(NULL, &options, "bouton solve --file - %s", flags);
  if (solver->status != status)
    text_show("input", bytes);
  assert_status(solver, status);
  return solver;
}

/* Asserts the first column of the output: a position for each row, or - for a row in error. */
static void assert_positions(const Process *solver, const char *expected) {
  assert_stdout(solver, "position\toutcome\t...\n...\n");
  g_autofree char *column = text_find_all(solver->out, "^(?!position)([^\t\n]*)\t");
  if (!g_str_equal(column, expected))
    process_show(solver);
  g_assert_cmpstr(column, ==, expected);
}

static void assert_reads_with(const char *flags, const char *text, const char *positions) {
  g_autoptr(Process) solver = solve_bytes(flags, text, strlen(text), 0);
  assert_stderr(solver, "");
  assert_positions(solver, positions);
}

static void assert_reads_as(const char *text, const char *positions) {
  assert_reads_with("", text, positions);
}

/* Asserts a failure whose first message is for this line and matches `cause`, and all the rows. */
static void assert_fails(const char *flags, const char *text, guint line, const char *cause,
                         const char *positions) {
  g_autoptr(Process) solver = solve_bytes(flags, text, strlen(text), 1);
  g_autofree char *message =
      g_strdup_printf("bouton solve: standard input, line %u: %s\n...\n", line, cause);
  assert_stderr(solver, message);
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
  const char *const encodings[] = {"UTF-16LE", "UTF-16BE"};
  for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
    gsize size;
    g_autofree char *bytes =
        g_convert("\ufeffa\tb\r\n3\t4\r\n", -1, encodings[i], "UTF-8", NULL, &size, NULL);
    g_autoptr(Process) marked = solve_bytes("", bytes, size, 0);
    assert_positions(marked, "3/4 p1\n");
    g_autoptr(Process) unmarked = solve_bytes("", bytes + 2, size - 2, 1);
    g_assert_cmpuint(text_count(unmarked->out, "\t(win|loss)\t"), ==, 0);
  }
}

static void test_titles(void) {
  const char *const titles[] = {
      "Nim openings",           "\"Nim openings\"", "Nim openings\t\t", "Openings, easy",
      "  Nim openings",         "INF 101 homework", "Round 1",          "Heaps of 3 to 5",
      "Saved 2024-03-01 12:00", "My first book",    "Report,,\n,,",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++) {
    g_autofree char *text = g_strconcat(titles[i], "\n1 3 5", NULL);
    assert_reads_as(text, "1/3/5 p1\n");
  }
  assert_reads_as("Report,,\n,,\n1,3,5", "1/3/5 p1\n");
  assert_reads_as("Saved,1/2/2024\nBy,Ann\n\na,b,c\n1,3,5", "1/3/5 p1\n");
  assert_reads_as("Sure, here:\n```\n1,3,5\n```\nIn 1 3 5 you win.", "1/3/5 p1\n");
}

static void test_headings_of_heaps(void) {
  const char *const texts[] = {
      "a,b,c\n100,200,",
      "A\tB\n100\t200\tp1",
      "a,b,result\n100,200,",
      "heap1;Pile 2;side\n100;200;p1",
      "heap_a heap_b\n100 200",
      "\"a\" \"b\"\n100 200",
      "heaps\n100,200",
      "position,side\n100 200,p1",
      "opening,side\n100/200,p1",
      ",h1,,h2\n,100,,200",
      "| a | b |\n|-|-|\n|100|200|",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    assert_reads_as(texts[i], "100/200 p1\n");
  assert_reads_as("number\n7", "7 p1\n");
  assert_reads_as("a,b,c\n", "");
}

#define ASKS_FOR_COLUMNS "; name the heaps with --columns, or give --columns all"

static void test_other_headings(void) {
  const char *const texts[] = {
      "a,b,score\n2,2,1",
      "a b score\n2 2 1",
      "x y won\n\n2 2 1",
      "a;b;n\n\n2;2;1",
      "points,move\n5,1",
      "Left right score\n2 2 1",
      "Left Right N\n2 2 1",
      "id,a,b\n1,3,4",
      ",a,b\n0,3,4",
      "#;a;b\n1;3;4",
      "index a b\n1 3 4",
      ",0,1\n0,3,4",
      ",0\n0,5",
      "a\tb\n1\t3\t4",
      "a b\n1 3 4",
      "\"x\" \"y\"\n\"1\" 3 4",
      "1st,2nd,3rd\n2,2,1",
      "heaps,h1,h2\n2,3,4",
      "c,b,a\n1,2,3",
      "left,won\nEasy\n2,2,1",
      "0,1,2\n3,4,5",
      "left heap right heap score\n2 2 1",
      "game id left right\n1 2 2",
      "heap1,heap2,heap\n3,4,1",
      "heap2,heap1\n3,4",
      "position,winner\n3/4,p2",
      "position,outcome\n3/4,win",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    assert_fails("", texts[i], 1, "..." ASKS_FOR_COLUMNS, "");
  assert_fails("", "Title\na,b,score\n2,2,1", 2,
               "the heading 'score' does not say that its column is a heap" ASKS_FOR_COLUMNS, "");
  assert_fails("", "\"x\"\n\"1\" 20", 2, "'1' could be the row's name...", "");
}

static void test_later_rows_are_checked(void) {
  assert_fails("", "a,b,won\n3,4,\n3,4,1", 3, "the heading 'won' ...", "3/4 p1\n-\n");
  assert_fails("", "a,b,score\n7\n2,2,1", 3, "the heading 'score' ...", "7 p1\n-\n");
  assert_fails("", "a,b\n3,4\n1,500,2", 3, "column 3 holds a number but ...", "3/4 p1\n-\n");
  assert_fails("", "a,b,c\n1,2,3\na,b,score\n2,2,1", 3, "...", "1/2/3 p1\n-\n-\n");
  assert_fails("", "2024 results\nx,y,won\n2,2,1", 1, "...", "-\n-\n");
}

static void test_flags_settle_a_heading(void) {
  assert_reads_with("--columns a,b", "a,b,score\n2,2,1", "2/2 p1\n");
  assert_reads_with("--keep score", "a,b,score\n2,2,1", "2/2 p1\n");
  assert_reads_with("--columns all", "x,y,z\n2,2,1", "2/2/1 p1\n");
  assert_reads_with("--columns all", "0,1,2\n3,4,5", "0/1/2 p1\n3/4/5 p1\n");
  assert_reads_with("--columns 0,1,2", "0,1,2\n3,4,5", "3/4/5 p1\n");
  assert_reads_with("--columns '\"all\"'", "id,all\n1,7", "7 p1\n");
  assert_fails("--keep id", "id,x,y,reward\n7,2,2,1", 1, "the heading 'x' ...", "");
  assert_reads_with("--keep id --columns all", "id,a,b,n\n7,2,2,1", "2/2/1 p1\n");
  assert_fails("--keep id", "id,a,b,n\n7,2,2,1", 1, "the heading 'n' ...", "");
  assert_fails("--keep id", "id,x,y,won\n7,2,2,1", 1, "the heading 'won' ...", "");
}

static void test_empty_cells(void) {
  const char *const flags[] = {"", "--columns all", "--columns 1,2,3", "--keep 4"};
  const char *cause = "a heap's cell is empty; write 0 for an empty heap";
  for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
    assert_fails(flags[i], "3,,5,\n,4,5,\n3,4,,", 1, cause, "-\n-\n3/4 p1\n");
    assert_fails(flags[i], "a;b;c;d\n3;;5;", 2, cause, "-\n");
    assert_fails(flags[i], "3\t4\t5\t\n\t\t5\t", 2, cause, "3/4/5 p1\n-\n");
  }
  assert_fails("--rules circular:2", "a,b,c,d,side\n3,4,5,,\n3,4,5,0,", 2, cause,
               "-\n3/4/5/0 p1\n");
  assert_fails("", "\t4\t5\n3\t4\t5", 2, "the first row has an empty cell ...", "4/5 p1\n-\n");
}

static void test_stray_words(void) {
  const char *const texts[] = {"about 3,4,5\n1,2,3", "x 3 4\n1/2",  "x,4\n1,2",        "l/4/5\n1/2",
                               "about 3\n4",         "about 3,4,5", "ann,3,4\nbob,1,2"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    assert_fails("", texts[i], 1, "'...' has both text and numbers; ...", "");
    assert_fails("--columns all", texts[i], 1, "'...' has both text and numbers; ...", "");
  }
  assert_fails("", "a,b,c\nabout 3,4,5\n1,2,3", 2, "... not 'about'", "-\n1/2/3 p1\n");
  assert_fails("--columns 1,2", "about 3,4\n1,2", 1, "'...' has both text and numbers; ...", "");
}

static void test_totals(void) {
  const char *cause = "'...' marks a row of totals, which is not a position; ...";
  assert_fails("--columns a", "id,a\nx,3\nTotal,3", 3, cause, "3 p1\n-\n");
  assert_fails("--keep id", "id,a\nSummer,3\nSUM:,3", 3, cause, "3 p1\n-\n");
  assert_fails("--columns 1", "3,sum\n3,total", 2, cause, "3 p1\n-\n");
  assert_fails("", "a,b\n1,2\nTotal,2", 3, "... not 'Total'", "1/2 p1\n-\n");
}

static void test_json(void) {
  const char *const texts[] = {"{\n  \"heaps\": [\n    3,\n    4\n  ]\n}",
                               "[\n  3,\n  4\n]",
                               "[3,\n 4,\n 5]",
                               "[[3, 4],\n [1, 2]]",
                               "heaps = [\n3,\n4]",
                               "{\"heaps\": [3, 4]}"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    assert_fails("", texts[i], 1, "this is JSON, ...", "");
    assert_fails("--columns 1", texts[i], 1, "this is JSON, ...", "");
  }
  assert_fails("", "[1, 2]\n[\n  3,\n  4\n]", 2, "this is JSON, ...", "1/2 p1\n");
}

static void test_rows_with_two_readings(void) {
  const char *const rows[][3] = {{"3/4/2005", "a date", "3/4/2005 p1\n"},
                                 {"3/4/05", "a date", "3/4/5 p1\n"},
                                 {"1,500", "one number", "1/500 p1\n"},
                                 {"1" NO_BREAK_SPACE "500", "one number", "1/500 p1\n"},
                                 {"3,5;", "one number", "3/5 p1\n"}};
  for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autofree char *cause = g_strdup_printf("'...' could be %s... --columns all", rows[i][1]);
    assert_fails("", rows[i][0], 1, cause, "-\n");
    assert_reads_with("--columns all", rows[i][0], rows[i][2]);
  }
  assert_fails("", "700\n123,456", 2, "'123,456' could be one number...", "700 p1\n-\n");
  assert_reads_as("1 500\n3/4/2005 p1\n40/4/2005", "1/500 p1\n3/4/2005 p1\n40/4/2005 p1\n");
  assert_reads_as("100,200,300\n1,500\n0,1,2", "100/200/300 p1\n1/500 p1\n0/1/2 p1\n");
  assert_reads_as("a,b\n1,500", "1/500 p1\n");
}

static void test_bad_cells(void) {
  const char *const texts[] = {"\"1,500\",p2",
                               "\"1,500\",\"2\"",
                               "1,500\t2",
                               "12,345,678;;",
                               "3/4/5\t1",
                               "3 4 5\t1",
                               "9007199254740992.0",
                               "3\"4",
                               "3\t#N/A\t5",
                               "#REF!,4,5",
                               "#DIV/0!",
                               "3,NaN",
                               "NaN,4",
                               "NA",
                               "n/a null"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    assert_fails("", texts[i], 1, "...", "-\n");
    assert_fails("--columns all", texts[i], 1, "...", "-\n");
  }
  assert_fails("", "a,b\nNaN,4\nNA,NA\n1,2\n", 2, "... not 'NaN'", "-\n-\n1/2 p1\n");
}

static void test_archive(void) {
  const char gzip[] = "\x1f\x8b\x08\0\0\0\0\0\0\x03\x33\xe6\x02\0\xd1\x7f\x67\x55\x02\0\0\0";
  g_autoptr(Process) solver = solve_bytes("", gzip, sizeof(gzip) - 1, 1);
  assert_stderr(solver,
                "bouton solve: standard input is a workbook or an archive, not text; ...\n");
}

static void test_only_text(void) {
  const char *text = "fen 1\nfen 2\n";
  g_autoptr(Process) solver = solve_bytes("", text, strlen(text), 1);
  assert_stderr(solver, "bouton solve: standard input holds only text; "
                        "a position begins with its heaps, like 3/4/5\n");
}

int main(int argc, char **argv) {
  shell_init(&argc, &argv);
  g_test_add_func("/file/reads-the-same-however-it-was-saved", test_ways_of_saving);
  g_test_add_func("/file/is-utf-16-only-after-a-byte-order-mark", test_utf16);
  g_test_add_func("/file/may-have-titles", test_titles);
  g_test_add_func("/file/may-have-a-heading-that-names-heaps", test_headings_of_heaps);
  g_test_add_func("/file/with-any-other-heading-is-refused", test_other_headings);
  g_test_add_func("/file/has-every-row-checked-against-its-heading", test_later_rows_are_checked);
  g_test_add_func("/file/has-its-heading-settled-by-flags", test_flags_settle_a_heading);
  g_test_add_func("/file/never-skips-an-empty-cell-before-a-heap", test_empty_cells);
  g_test_add_func("/file/never-takes-a-damaged-row-for-a-title", test_stray_words);
  g_test_add_func("/file/never-labels-a-row-of-totals", test_totals);
  g_test_add_func("/file/of-json-is-refused", test_json);
  g_test_add_func("/file/gives-an-error-for-a-row-with-two-readings", test_rows_with_two_readings);
  g_test_add_func("/file/gives-an-error-for-a-bad-cell", test_bad_cells);
  g_test_add_func("/file/that-is-an-archive-is-refused", test_archive);
  g_test_add_func("/file/of-text-alone-is-refused", test_only_text);
  return g_test_run();
}
