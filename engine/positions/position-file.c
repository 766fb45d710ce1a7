#include "positions/position-file.h"

#include "game/notation.h"
#include "io/diagnostic.h"
#include "positions/lookalike.h"
#include "positions/table-row.h"

gboolean position_file_open(PositionFile *file, const char *path, GError **error) {
  *file = (PositionFile){.saved = g_string_new(NULL), .row = g_string_new(NULL)};
  return text_file_open(&file->file, path, error);
}

void position_file_clear(PositionFile *file) {
  text_file_clear(&file->file);
  g_string_free(file->saved, TRUE);
  g_string_free(file->row, TRUE);
  heading_clear(&file->heading);
  g_slist_free(file->doubts);
}

/* Whether the line holds a position, or should. */
static gboolean sift(PositionFile *file, Line *line) {
  /* A column may be headed #. */
  gboolean heads_column =
      !file->past_headings && line->text[0] == '#' && strspn(line->text + 1, CELL_ENDS) > 0;
  if (!heads_column)
    line_drop_comment(line);
  line_decode(line, text_clear(file->saved));
  table_row_tidy(file->saved->str, text_clear(file->row));
  if (file->row->len == 0 || (file->row->str[0] == '#' && !heads_column))
    return FALSE;
  if (file->past_headings || !table_is_heading(file->saved->str))
    return TRUE;
  print_note("%s, line %" G_GUINT64_FORMAT ": skipped as a heading: %s", file->file.name,
             line->number, QUOTED(word_of(file->saved->str)));
  file->n_headings++;
  file->heading_line = line->number;
  heading_read(&file->heading, file->saved->str);
  return FALSE;
}

static void tell_doubt(PositionFile *file, const Line *line, const char *doubt) {
  if (doubt == NULL || g_slist_find(file->doubts, doubt) != NULL)
    return;
  file->doubts = g_slist_prepend(file->doubts, (gpointer)doubt);
  print_note("%s, line %" G_GUINT64_FORMAT ": %s and any like it are read as heaps, but may be %s",
             file->file.name, line->number, QUOTED(word_of(file->row->str)), doubt);
}

static gboolean check_columns(PositionFile *file, const Line *line, GError **error) {
  IndexSign sign =
      file->past_headings ? INDEX_NONE : heading_leaves_out_index(&file->heading, file->saved->str);
  file->past_headings = TRUE;
  if (sign == INDEX_CERTAIN || heading_finds_other(&file->heading, file->saved->str))
    return input_error(
        error,
        "%s, line %" G_GUINT64_FORMAT
        ": a column is headed as an index, an id or a label, or not at all, and would be "
        "read as a heap; remove that column",
        file->file.name, file->heading_line);
  if (sign == INDEX_POSSIBLE)
    tell_doubt(file, line, "a row's number and then heaps, as the heading has one name too few");
  return TRUE;
}

ReadResult position_file_next(PositionFile *file, const Rules *rules, Position *position,
                              GError **error) {
  Line line;
  while (text_file_next(&file->file, &line, error)) {
    const char *fault = line_find_problem(&line);
    if (fault != NULL) {
      (void)input_error(error, "%s", fault);
    } else if (lookalike_check_line(&line, error)) {
      if (!sift(file, &line))
        continue;
      if (!check_columns(file, &line, error))
        return READ_END;
      const char *row = file->row->str;
      if (lookalike_check_row(&line, row, error) &&
          notation_read_position(rules, position, row, error)) {
        tell_doubt(file, &line, lookalike_find_doubt(&line, row));
        return READ_POSITION;
      }
    }
    g_prefix_error(error, "%s, line %" G_GUINT64_FORMAT ": ", file->file.name, line.number);
    return READ_BAD_LINE;
  }
  if (*error == NULL && !file->past_headings && file->n_headings > 1)
    (void)input_error(error, "%s holds only headings; a position begins with its heaps, like 3/4/5",
                      file->file.name);
  return READ_END;
}
