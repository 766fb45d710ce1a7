#include "positions/position-file.h"

#include "game/notation.h"
#include "io/diagnostic.h"
#include "positions/lookalike.h"
#include "positions/table-row.h"

gboolean position_file_open(PositionFile *file, const char *path, GError **error) {
  *file = (PositionFile){.decoded = g_string_new(NULL), .row = g_string_new(NULL)};
  return text_file_open(&file->file, path, error);
}

void position_file_clear(PositionFile *file) {
  text_file_clear(&file->file);
  g_string_free(file->decoded, TRUE);
  g_string_free(file->row, TRUE);
  heading_clear(&file->heading);
  g_slist_free(file->noted_ambiguities);
}

/* Drops the line's comment, and fills in `file->decoded` and `file->row`. Returns FALSE if the line
 * is blank or is only a comment. */
static gboolean extract_row(PositionFile *file, Line *line) {
  /* In a heading such as "#,a,b", the # is the name of a column and does not start a comment. */
  gboolean hash_is_column_name =
      !file->past_headings && line->text[0] == '#' && strspn(line->text + 1, CELL_SEPARATORS) > 0;
  if (!hash_is_column_name)
    line_drop_comment(line);
  line_decode(line, text_clear(file->decoded));
  table_row_normalize(file->decoded->str, text_clear(file->row));
  /* A spreadsheet may have put a comment in quotes, so that it shows only now. */
  gboolean is_comment = file->row->str[0] == '#' && !hash_is_column_name;
  return file->row->len > 0 && !is_comment;
}

/* If the current line is a heading, records it, prints a note and returns TRUE. */
static gboolean skip_heading(PositionFile *file, const Line *line) {
  if (file->past_headings || !table_is_heading(file->decoded->str))
    return FALSE;
  print_note("%s, line %" G_GUINT64_FORMAT ": skipped as a heading: %s", file->file.name,
             line->number, QUOTED(word_of(file->decoded->str)));
  file->n_headings++;
  file->heading_line = line->number;
  heading_parse(&file->heading, file->decoded->str);
  return TRUE;
}

/* Prints a note that the row may be something other than heaps, unless `ambiguity` is NULL or has
 * had its note already. */
static void note_ambiguity(PositionFile *file, const Line *line, const char *ambiguity) {
  if (ambiguity == NULL || g_slist_find(file->noted_ambiguities, ambiguity) != NULL)
    return;
  file->noted_ambiguities = g_slist_prepend(file->noted_ambiguities, (gpointer)ambiguity);
  print_note("%s, line %" G_GUINT64_FORMAT ": %s and any like it are read as heaps, but may be %s",
             file->file.name, line->number, QUOTED(word_of(file->row->str)), ambiguity);
}

/* Fails if the heading shows that a number in the current row is not a heap. The same would be true
 * of every row, so the error ends the reading. */
static gboolean check_columns(PositionFile *file, const Line *line, GError **error) {
  IndexEvidence evidence = INDEX_NONE;
  if (!file->past_headings)
    evidence = heading_find_unnamed_index(&file->heading, file->decoded->str);
  file->past_headings = TRUE;
  if (evidence == INDEX_CERTAIN || heading_has_non_heap_number(&file->heading, file->decoded->str))
    return input_error(
        error,
        "%s, line %" G_GUINT64_FORMAT
        ": a column is headed as an index, an id or a label, or not at all, and would be "
        "read as a heap; remove that column",
        file->file.name, file->heading_line);
  if (evidence == INDEX_POSSIBLE)
    note_ambiguity(file, line,
                   "a row's number and then heaps, as the heading has one name too few");
  return TRUE;
}

/* Puts the file's name and the line's number before the error message. */
static ReadResult bad_line(const PositionFile *file, const Line *line, GError **error) {
  g_prefix_error(error, "%s, line %" G_GUINT64_FORMAT ": ", file->file.name, line->number);
  return READ_BAD_LINE;
}

static gboolean check_line(const Line *line, GError **error) {
  const char *problem = line_find_problem(line);
  if (problem == NULL)
    return lookalike_check_line(line, error);
  return bouton_error(error, line->too_long ? BOUTON_ERROR_LIMIT : BOUTON_ERROR_INPUT, "%s",
                      problem);
}

ReadResult position_file_next(PositionFile *file, const Rules *rules, Position *position,
                              GError **error) {
  Line line;
  while (text_file_next(&file->file, &line, error)) {
    if (!check_line(&line, error))
      return bad_line(file, &line, error);
    if (!extract_row(file, &line) || skip_heading(file, &line))
      continue;
    if (!check_columns(file, &line, error))
      return READ_END;
    const char *row = file->row->str;
    if (!lookalike_check_row(&line, row, error) ||
        !notation_parse_position(rules, position, row, error))
      return bad_line(file, &line, error);
    note_ambiguity(file, &line, lookalike_find_ambiguity(&line, row));
    return READ_POSITION;
  }
  /* One heading alone is an empty table. Several, with no data, suggest the wrong kind of file. */
  if (*error == NULL && !file->past_headings && file->n_headings > 1)
    (void)input_error(error, "%s holds only headings; a position begins with its heaps, like 3/4/5",
                      file->file.name);
  return READ_END;
}
