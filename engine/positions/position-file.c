#include "positions/position-file.h"

#include "game/notation.h"
#include "io/diagnostic.h"
#include "positions/lookalike.h"
#include "positions/table-heading.h"
#include "positions/table-row.h"

gboolean position_file_open(PositionFile *file, const char *path, GError **error) {
  *file = (PositionFile){.decoded = g_string_new(NULL),
                         .row = g_string_new(NULL),
                         .non_heaps = g_array_new(FALSE, FALSE, sizeof(guint))};
  return text_file_open(&file->file, path, error);
}

void position_file_clear(PositionFile *file) {
  text_file_clear(&file->file);
  g_string_free(file->decoded, TRUE);
  g_string_free(file->row, TRUE);
  g_free(file->heading);
  g_array_unref(file->non_heaps);
  g_clear_pointer(&file->columns, table_columns_free);
  g_slist_free(file->noted_ambiguities);
}

void position_file_select(PositionFile *file, const char *heap_columns, const char *kept_columns) {
  file->has_columns_flag = TRUE;
  file->has_named_heaps = heap_columns != NULL;
  if (heap_columns != NULL || kept_columns != NULL)
    file->columns = table_columns_new(heap_columns, kept_columns);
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

static void note_skipped(PositionFile *file, const Line *line, const char *text) {
  file->n_headings++;
  print_note("%s, line %" G_GUINT64_FORMAT ": skipped as a heading: %s%s", file->file.name,
             line->number, QUOTED(word_of(text)),
             heading_may_be_position(text) ? ", but it may be a position with a stray word" : "");
}

static void set_heading(PositionFile *file, const Line *line, const char *text) {
  file->heading_line = line->number;
  text_replace(&file->heading, text);
  file->heading_has_commas = strchr(text, ',') != NULL;
  heading_find_non_heaps(text, g_array_set_size(file->non_heaps, 0));
}

/* If the current line is a heading, records it, prints a note and returns TRUE. */
static gboolean skip_heading(PositionFile *file, const Line *line) {
  if (file->past_headings || !table_is_heading(file->decoded->str))
    return FALSE;
  note_skipped(file, line, file->decoded->str);
  set_heading(file, line, file->decoded->str);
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
static gboolean check_columns(PositionFile *file, GError **error) {
  gboolean is_first_row = !file->past_headings;
  file->past_headings = TRUE;
  if (file->heading == NULL)
    return TRUE;
  const char *row = file->decoded->str;
  const char *remedy = file->has_columns_flag ? "name the heaps with --columns" : "remove it";
  if ((is_first_row && heading_lacks_index(file->heading, row)) ||
      table_has_number_in(file->non_heaps, row))
    return input_error(error,
                       "%s, line %" G_GUINT64_FORMAT
                       ": a column is headed as an index, an id or a label, or not at all, and "
                       "would be read as a heap; %s",
                       file->file.name, file->heading_line, remedy);
  g_autofree char *heaps = is_first_row ? heading_list_doubtful_heaps(file->heading, row) : NULL;
  if (heaps != NULL)
    print_note("%s, line %" G_GUINT64_FORMAT ": read as heaps: %s; if one is not a heap, %s",
               file->file.name, file->heading_line, heaps, remedy);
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

/* Reduces the line to its heap columns, if the user named any columns. */
static RecordKind read_record(PositionFile *file, Line *line, GError **error) {
  if (file->columns == NULL) {
    if (line_find_problem(line) == NULL)
      markup_drop_epd_operations(line);
    return RECORD_DATA;
  }
  RecordKind kind = table_columns_read(file->columns, &file->file, line, error);
  if (kind == RECORD_TITLE)
    note_skipped(file, line, line->text);
  else if (kind == RECORD_HEADING && !file->has_named_heaps)
    set_heading(file, line, line->text);
  return kind;
}

static ReadResult parse_row(PositionFile *file, const Line *line, const Rules *rules,
                            Position *position, GError **error) {
  if (!check_columns(file, error))
    return READ_END;
  markup_convert_openspiel(file->row);
  const char *row = file->row->str;
  if (!lookalike_check_row(line, row, error) ||
      !notation_parse_position(rules, position, row, error))
    return bad_line(file, line, error);
  note_ambiguity(file, line, lookalike_find_ambiguity(line, row, file->heading_has_commas));
  if (file->heading != NULL && table_row_has_gap(file->decoded->str))
    note_ambiguity(file, line, "missing a heap, as the empty cell before a number is skipped");
  return READ_POSITION;
}

static void check_end(const PositionFile *file, GError **error) {
  if (file->columns != NULL && !table_columns_finish(file->columns, error))
    g_prefix_error(error, "%s: ", file->file.name);
  /* One heading alone is an empty table. Several, with no data, suggest the wrong kind of file. */
  else if (file->columns == NULL && !file->past_headings && file->n_headings > 1)
    (void)input_error(error, "%s holds only headings; a position begins with its heaps, like 3/4/5",
                      file->file.name);
}

ReadResult position_file_next(PositionFile *file, const Rules *rules, Position *position,
                              GError **error) {
  Line line;
  while (markup_next_line(&file->file, &file->fence, &line, error)) {
    if (!file->past_headings && !markup_check_not_json(&file->file, &line, error))
      return READ_END;
    RecordKind kind = read_record(file, &line, error);
    if (kind == RECORD_BAD || kind == RECORD_FATAL) {
      bad_line(file, &line, error);
      return kind == RECORD_BAD ? READ_BAD_LINE : READ_END;
    }
    if (kind != RECORD_DATA)
      continue;
    if (!check_line(&line, error))
      return bad_line(file, &line, error);
    gboolean has_row = extract_row(file, &line);
    /* A row of a table whose columns were named is never skipped, even if it has no heaps. */
    if (file->columns != NULL || (has_row && !skip_heading(file, &line)))
      return parse_row(file, &line, rules, position, error);
  }
  if (*error == NULL)
    check_end(file, error);
  return READ_END;
}
