#include "cli/position-file.h"

#include "cli/flags.h"
#include "cli/table-row.h"
#include "game/heap-list.h"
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
  g_clear_pointer(&file->heading, g_free);
}

static gboolean is_heading(const char *raw, const char *row) {
  if (strspn(raw, ",;\t") == 1 && table_row_numbers_columns(raw + 1))
    return TRUE;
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

  if (is_heading(raw, file->row->str)) {
    flags_note("%s, line %" G_GUINT64_FORMAT ": skipped as a heading: %s", file->file.name,
               line->number, QUOTED(word_of(raw)));
    file->n_headings++;
    file->heading_line = line->number;
    text_replace(&file->heading, line->length < HEADING_LIMIT ? raw : NULL);
    g_string_truncate(file->row, 0);
    return TRUE;
  }
  file->past_headings = TRUE;
  return file->heading == NULL || !table_has_other_column(file->heading, raw) ||
         refuse(error,
                "%s, line %" G_GUINT64_FORMAT
                ": a column is headed as an index, an id or a label, or not at all, and would be "
                "read as a heap; remove that column",
                file->file.name, file->heading_line);
}

static gboolean check_line(const Line *line, GError **error) {
  if (line->too_long)
    return refuse(error, "the line is longer than %d MiB", LINE_LIMIT_MIB);
  const char *fault = table_row_find_error(line->text);
  if (fault != NULL)
    return refuse(error, "a cell holds the spreadsheet error %s", fault);
  return strlen(line->text) == line->length || refuse(error, "the line holds NUL, so is not text");
}

/* What else a row may be, where heaps are as likely meant. */
static const char *find_doubt(const char *row, const Line *line) {
  if (table_row_is_date(row))
    return "a date that a spreadsheet made of them";
  if (table_row_is_grouped(row, ' ') && !line_is_ascii(line))
    return "one number with a thousands mark";
  if (table_row_nests(row, ' '))
    return "heaps in one column and something else in another";
  return line->number == 1 && table_row_numbers_columns(row) ? "a heading that numbers the columns"
                                                             : NULL;
}

static gboolean check_row(PositionFile *file, const Line *line, GError **error) {
  const char *row = file->row->str;
  gboolean in_cells = strpbrk(line->text, "\";\t") != NULL || g_str_has_suffix(line->text, ",");
  if (in_cells && table_row_is_grouped(row, ','))
    return heap_list_refuse_thousands(word_of(row), error);
  if (in_cells && table_row_nests(row, '/'))
    return refuse(error, "a cell holds a whole position, and the number beside it would be read as "
                         "a heap; remove that column");
  const char *doubt = find_doubt(row, line);
  if (doubt != NULL && doubt != file->last_doubt) {
    flags_note("%s, line %" G_GUINT64_FORMAT
               ": %s and any like it are read as heaps, but may be %s",
               file->file.name, line->number, QUOTED(word_of(row)), doubt);
    file->last_doubt = doubt;
  }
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
