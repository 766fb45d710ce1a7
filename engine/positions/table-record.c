#include "positions/table-record.h"

#include "game/position.h"

void table_record_clear(TableRecord *record) {
  if (record->text != NULL) {
    g_string_free(record->text, TRUE);
    g_array_unref(record->cells);
  }
  *record = (TableRecord){0};
}

void table_reader_clear(TableReader *reader) {
  g_clear_pointer(&reader->epd, g_regex_unref);
}

void table_record_split(TableRecord *record, const char *separator) {
  CellIterator cells = cell_iterator_start(record->text->str, separator);
  record->separator = separator;
  g_array_set_size(record->cells, 0);
  for (Cell cell; cell_iterator_next(&cells, &cell);) {
    g_array_append_val(record->cells, cell);
    /* To bound the memory, what no position has room for becomes one cell. */
    if (record->cells->len == POSITION_MAX_HEAPS)
      cells.separators = "";
  }
}

Cell table_record_cell(const TableRecord *record, guint column) {
  if (column < record->cells->len)
    return g_array_index(record->cells, Cell, column);
  return (Cell){.text = word_of(""), .untrimmed = word_of(""), .column = column};
}

/* The commonest separator outside quotes, or a space if there is none. */
static const char *choose_separator(const char *text) {
  static const char *const choices[] = {" ", "\t", ";", ","};
  if (strpbrk(text, CELL_SEPARATORS) == NULL)
    return choices[0];
  guint counts[G_N_ELEMENTS(choices)] = {0};
  CellIterator cells = cell_iterator_start(text, CELL_SEPARATORS);
  for (Cell cell; cell_iterator_next(&cells, &cell) && cells.at != NULL;)
    for (gsize i = 1; i < G_N_ELEMENTS(choices); i++)
      counts[i] += cells.at[-1] == choices[i][0];
  gsize best = 0;
  for (gsize i = 1; i < G_N_ELEMENTS(choices); i++)
    best = counts[i] > counts[best] ? i : best;
  return choices[best];
}

/* Returns the data in a line, which is empty if Markdown gives it none. */
static char *strip_markdown(TableReader *reader, char *line, guint64 number) {
  char *text = line + strspn(line, " \t"), *nothing = text + strlen(text);
  if (g_ascii_isalpha(*text) && reader->n_fences > 0 && reader->n_fences % 2 == 0)
    return g_str_has_prefix(text, "startpos") ? line : nothing;
  if (strspn(text, "`~") >= 3 && strchr(text + strspn(text, "`"), '`') == NULL) {
    reader->n_fences++;
    reader->fence_line = number;
    return nothing;
  }
  if (*text != '|')
    return line;
  if (text[strspn(text, "|-: ")] == '\0')
    return nothing;
  if (g_str_has_suffix(g_strchomp(text), "|"))
    *strrchr(text, '|') = '\0';
  return g_strdelimit(text + 1, "|", '\t');
}

/* A # may also start a spreadsheet's error such as #N/A, a heading such as `#,a,b`, or free text.
 */
static void drop_comment(const TableReader *reader, char *line) {
  char *first = line + strspn(line, " \"" CELL_SEPARATORS), *hash = strchr(first, '#');
  while (hash != NULL && hash != first && (reader->has_free_text || !text_is_blank(hash[-1])))
    hash = strchr(hash + 1, '#');
  const char *not_comment =
      reader->has_free_text ? "^#([^ #].*)?[,;\t]" : "^#(N/A|[A-Z/0]{3,5}!|NAME\\?|\"?[,;]|\t.*\t)";
  if (hash != NULL && (hash[1] == ' ' || !g_regex_match_simple(not_comment, hash, G_REGEX_RAW, 0)))
    *hash = '\0';
}

/* Cuts the operations off a line such as `3/4/5 p1 bm a2; id "x";`. A mistyped side or move must
 * not pass for one, so the first must be in the EPD standard, and c0 or v0 must have a string. */
static void drop_epd_operations(TableReader *reader, char *line) {
  if (reader->epd == NULL)
    reader->epd = g_regex_new(
        "^\\s*+(?:[\\d([]|startpos)[^\"#]*?(?<![,;\\s])(\\s++)(?:noop;|[cv]\\d\\s+\".*;|"
        "(?:ac[dns]|[abdps]m|ce|eco|fmvn|hmvc|id|nic|pv|rc)\\s.*;)",
        G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int end;
  if (g_regex_match(reader->epd, line, 0, &match) && g_match_info_fetch_pos(match, 1, &end, NULL))
    line[end] = '\0';
}

/* Free text must keep its no-break spaces, which line_decode would replace. */
static void append_line(const TableReader *reader, char *text, TableRecord *record) {
  Line line = {.text = text, .length = strlen(text)};
  if (line_is_ascii(&line) || (reader->has_free_text && line_is_utf8(&line))) {
    text_append_length(record->text, text, line.length);
  } else {
    line_decode(&line, record->text);
    record->was_decoded = TRUE;
  }
}

static gboolean ends_inside_quotes(const TableReader *reader, const char *text) {
  CellIterator cells =
      cell_iterator_start(text, reader->separator != NULL ? reader->separator : CELL_SEPARATORS);
  Cell last = {0};
  for (Cell cell; cell_iterator_next(&cells, &cell);)
    last = cell;
  return last.quoted && last.untrimmed.text[last.untrimmed.length] == '\0';
}

/* Appends more lines to the record for as long as a quote is open. */
static gboolean read_quoted_lines(const TableReader *reader, TextFile *file, TableRecord *record,
                                  GError **error) {
  GString *text = record->text;
  for (gboolean is_open = ends_inside_quotes(reader, text->str); is_open;) {
    Line line;
    if (!text_file_next(file, &line, error) || line_find_problem(&line) != NULL ||
        text->len > LINE_LIMIT)
      return *error == NULL &&
             input_error(error, "%s, line %" G_GUINT64_FORMAT ": a cell lacks its closing quote",
                         file->name, record->line);
    /* A quote stands in for the line break, so that the scan can start there, inside the cell. */
    gsize line_break = text->len;
    g_string_append_c(text, '"');
    append_line(reader, line.text, record);
    is_open = ends_inside_quotes(reader, text->str + line_break);
    text->str[line_break] = '\n';
  }
  return TRUE;
}

/* Puts what the line holds into the record's text. Returns FALSE if that is nothing. */
static gboolean take_line(TableReader *reader, char *line, TableRecord *record) {
  if (!g_ascii_isdigit(*line))
    line = strip_markdown(reader, line, record->line);
  if (!reader->has_free_text && strchr(line, ';') != NULL && strpbrk(line, " \t") != NULL)
    drop_epd_operations(reader, line);
  if (strchr(line, '#') != NULL)
    drop_comment(reader, line);
  append_line(reader, reader->has_free_text ? line : g_strchomp(line), record);
  return strspn(record->text->str, " \"" CELL_SEPARATORS) < record->text->len;
}

gboolean table_reader_next(TableReader *reader, TextFile *file, TableRecord *record,
                           GError **error) {
  if (record->text == NULL) {
    record->text = g_string_new(NULL);
    record->cells = g_array_new(FALSE, FALSE, sizeof(Cell));
  }
  for (Line line; text_file_next(file, &line, error);) {
    text_clear(record->text);
    record->line = line.number;
    record->was_decoded = FALSE;
    const char *problem = line_find_problem(&line);
    if (problem != NULL)
      (void)bouton_error(error, line.too_long ? BOUTON_ERROR_LIMIT : BOUTON_ERROR_INPUT, "%s",
                         problem);
    else if (!take_line(reader, line.text, record))
      continue;
    if (reader->has_free_text && !read_quoted_lines(reader, file, record, error))
      return FALSE;
    table_record_split(record, reader->separator != NULL ? reader->separator
                                                         : choose_separator(record->text->str));
    return TRUE;
  }
  return FALSE;
}
