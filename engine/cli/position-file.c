#include "cli/position-file.h"

#include "cli/flags.h"
#include "cli/table-row.h"
#include "game/notation.h"

/* A heading this long is no table's. */
#define HEADING_LIMIT 65536

gboolean position_file_open(PositionFile *file, const char *path, GError **error) {
  *file = (PositionFile){.row = g_string_new(NULL)};
  return text_file_open(&file->file, path, error);
}

void position_file_clear(PositionFile *file) {
  text_file_clear(&file->file);
  if (file->row != NULL)
    g_string_free(g_steal_pointer(&file->row), TRUE);
}

static gboolean is_heading(const char *row) {
  Word first;
  const char *rest = row;
  word_next(&rest, &first);
  return (g_unichar_isalpha(g_utf8_get_char(row)) || row[0] == '#') &&
         !word_is(first, "startpos") && !table_row_starts_missing(row);
}

/* Leaves the row empty if the line holds no position. Fails at the first position of a table in
 * which a column is no heap. */
static gboolean sift(PositionFile *file, Line *line, GError **error) {
  /* A column may be headed #. */
  if (file->past_headings || line->text[0] != '#' || strspn(line->text + 1, ",;\t") == 0)
    line_drop_comment(line);
  g_string_truncate(file->row, 0);
  line_decode(line, file->row);
  g_autofree char *raw = file->past_headings ? NULL : g_strdup(file->row->str);
  table_row_tidy(file->row);
  if (file->row->str[0] == '#' && (file->past_headings || line->text[0] != '#'))
    g_string_truncate(file->row, 0); /* a comment in a cell */
  if (file->past_headings || file->row->len == 0)
    return TRUE;

  if (is_heading(file->row->str) || table_row_numbers_columns(raw)) {
    flags_note("%s, line %" G_GUINT64_FORMAT ": skipped as a heading: %s", file->file.name,
               line->number, QUOTED(word_of(raw)));
    file->n_headings++;
    file->heading_line = line->number;
    file->heading_first_cell = table_row_first_cell(raw);
    file->heading_names_index = line->length < HEADING_LIMIT && table_row_names_index(raw);
    g_string_truncate(file->row, 0);
    return TRUE;
  }
  file->past_headings = TRUE;
  if (file->heading_names_index || table_row_first_cell(raw) < file->heading_first_cell)
    return refuse(error,
                  "%s, line %" G_GUINT64_FORMAT ": a column is headed as an index or an id, or not "
                  "at all, and would be read as a heap; remove that column, or the heading",
                  file->file.name, file->heading_line);
  return TRUE;
}

static gboolean check_line(const Line *line, GError **error) {
  if (line->too_long)
    return refuse(error, "the line is longer than %d MiB", LINE_LIMIT_MIB);
  const char *fault = table_row_find_error(line->text);
  if (fault != NULL)
    return refuse(error, "a cell holds the spreadsheet error %s", fault);
  return strlen(line->text) == line->length || refuse(error, "the line holds NUL, so is not text");
}

/* Heaps that may be a spreadsheet's way of writing something else. A comma within a cell is
 * refused, since quoting it is all that a spreadsheet can do. The rest is as likely meant, and gets
 * a note. */
static gboolean check_row(PositionFile *file, const Line *line, GError **error) {
  const char *row = file->row->str;
  if (table_row_is_grouped(row, ',') && strpbrk(line->text, "\";\t") != NULL)
    return refuse(error,
                  "the cell %s looks like one number with a thousands mark; write plain digits, "
                  "and / between heaps",
                  QUOTED(word_of(row)));
  const char *doubt = table_row_is_date(row) ? "a date that a spreadsheet made of them"
                      : table_row_is_grouped(row, ' ') && !line_is_ascii(line)
                          ? "one number with a thousands mark"
                          : NULL;
  if (doubt != NULL && !file->has_doubted)
    flags_note("%s, line %" G_GUINT64_FORMAT
               ": %s and any like it are read as heaps, but may be %s",
               file->file.name, line->number, QUOTED(word_of(row)), doubt);
  file->has_doubted |= doubt != NULL;
  return TRUE;
}

Row position_file_next(PositionFile *file, const Rules *rules, Position *position, GError **error) {
  Line line;
  while (text_file_next(&file->file, &line, error)) {
    if (check_line(&line, error)) {
      if (!sift(file, &line, error))
        return ROW_END;
      if (file->row->len == 0)
        continue;
      if (check_row(file, &line, error) &&
          notation_read_position(rules, position, file->row->str, error))
        return ROW_POSITION;
    }
    g_prefix_error(error, "%s, line %" G_GUINT64_FORMAT ": ", file->file.name, line.number);
    return ROW_BAD;
  }
  if (*error == NULL && !file->past_headings && file->n_headings > 1)
    (void)refuse(error, "%s holds only headings; a position begins with its heaps, like 3/4/5",
                 file->file.name);
  return ROW_END;
}
