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
  return (g_unichar_isalpha(g_utf8_get_char(row)) || row[0] == '#') && !word_is(first, "startpos");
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

  if (is_heading(file->row->str)) {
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
  /* These would pass for comments. */
  static const char *const faults[] = {"#N/A",  "#REF!",   "#DIV/0!", "#NAME?",
                                       "#NUM!", "#VALUE!", "#NULL!"};
  const char *mark = strchr(line->text, '#');
  for (gsize i = 0; mark != NULL && i < G_N_ELEMENTS(faults); i++)
    if (g_str_has_prefix(mark, faults[i]))
      return refuse(error, "a cell holds the spreadsheet error %s", faults[i]);
  return strlen(line->text) == line->length || refuse(error, "the line holds NUL, so is not text");
}

Row position_file_next(PositionFile *file, const Rules *rules, Position *position, GError **error) {
  Line line;
  while (text_file_next(&file->file, &line, error)) {
    file->line_number = line.number;
    if (check_line(&line, error)) {
      if (!sift(file, &line, error))
        return ROW_END;
      if (file->row->len == 0)
        continue;
      if (notation_read_position(rules, position, file->row->str, error))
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
