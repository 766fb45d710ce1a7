#include "positions/position-file.h"

#include "game/notation.h"

gboolean position_file_open(PositionFile *file, const char *path, GError **error) {
  *file = (PositionFile){.row = g_string_new(NULL)};
  return text_file_open(&file->file, path, error);
}

void position_file_clear(PositionFile *file) {
  text_file_clear(&file->file);
  g_clear_pointer(&file->columns, table_columns_free);
  table_reader_clear(&file->reader);
  table_record_clear(&file->record);
  table_record_clear(&file->heading);
  g_string_free(file->row, TRUE);
  g_free(file->kinds);
  g_clear_error(&file->doubt);
  g_clear_error(&file->missing);
}

void position_file_select(PositionFile *file, const char *heap_columns, const char *kept_columns) {
  gboolean is_all = g_strcmp0(heap_columns, "all") == 0;
  file->context = (RowContext){.offers_columns = TRUE, .is_literal = is_all};
  file->has_named_heaps = heap_columns != NULL;
  if ((heap_columns != NULL && !is_all) || kept_columns != NULL)
    file->columns = table_columns_new(is_all ? NULL : heap_columns, kept_columns);
  file->reader.has_free_text = file->context.has_commas = file->columns != NULL;
}

static void prefix_place(const PositionFile *file, const TableRecord *record, GError **error) {
  g_prefix_error(error, "%s, line %" G_GUINT64_FORMAT ": ", file->file.name, record->line);
}

/* Says which record the error is about, and returns `result`. */
static ReadResult blame(const PositionFile *file, const TableRecord *record, ReadResult result,
                        GError **error) {
  prefix_place(file, record, error);
  return result;
}

static const GArray *select_cells(PositionFile *file, const TableRecord *record) {
  return file->columns != NULL ? table_columns_select(file->columns, record) : record->cells;
}

/* The lines inside an object or a list that spans lines would pass for positions. */
static gboolean check_not_json(const PositionFile *file, GError **error) {
  const char *text = file->record.text->str;
  gboolean may_be_json =
      !file->past_text ||
      (file->columns == NULL && strpbrk(text, "[{") != NULL && strpbrk(text, "]}") == NULL);
  return !may_be_json ||
         !g_regex_match_simple("^\\s*(\\{|\\[\\s*[[{\"]|\\[[^]]*,$)|[[{]$", text, G_REGEX_RAW, 0) ||
         input_error(error,
                     "this is JSON, not one position on each line; convert JSON Lines, with your "
                     "key in place of \"heaps\", through: python3 -c 'import json, sys; "
                     "[print(json.loads(row)[\"heaps\"]) for row in sys.stdin if row.strip()]'");
}

/* Settles whether the best of the text is a heading. A table whose columns the user named has one
 * separator from then on, which the current record shows if there is no heading. */
static void end_text(PositionFile *file, gboolean is_heading) {
  const TableRecord *heading = is_heading ? &file->heading : NULL;
  file->past_text = TRUE;
  file->context.heading = heading;
  file->context.has_commas |= is_heading && *heading->separator == ',';
  g_clear_pointer(&file->kinds, g_free);
  if (is_heading && !file->has_named_heaps)
    file->kinds = heading_classify(heading, select_cells(file, heading));
  if (file->columns == NULL)
    return;
  table_columns_name_kept(file->columns, heading);
  file->reader.separator = !is_heading                ? file->record.separator
                           : heading->cells->len == 1 ? ""
                                                      : heading->separator;
}

/* Makes the current record the heading, unless an earlier one is more like a heading. */
static void offer_heading(PositionFile *file, HeadingRank rank) {
  if (rank == RANK_NONE || rank < file->rank)
    return;
  table_record_clear(&file->heading);
  file->heading = file->record;
  file->record = (TableRecord){0};
  file->rank = rank;
}

/* Notes that the text could be a position, unless some earlier text could. */
static void doubt_text(PositionFile *file, const TableRecord *text) {
  if (file->doubt != NULL)
    return;
  (void)input_error(&file->doubt, "%s has both text and numbers; correct it, %sor put # before it",
                    QUOTED(word_of(text->text->str)),
                    file->context.offers_columns ? "name the heaps with --columns, " : "");
  prefix_place(file, text, &file->doubt);
}

/* Fails if the text lacked the user's columns, or some of it is still in doubt. */
static gboolean check_text(PositionFile *file, GError **error) {
  GError **fault = file->missing != NULL ? &file->missing : &file->doubt;
  if (*fault == NULL)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(fault));
  return FALSE;
}

/* Skips the record, and returns TRUE, if it is a title or the heading. */
static gboolean skip_text(PositionFile *file) {
  const TableRecord *record = &file->record;
  gboolean by_name = FALSE;
  GError *missing = NULL;
  gboolean is_found =
      file->columns == NULL || table_columns_find(file->columns, record, &by_name, &missing);
  by_name &= is_found;
  gboolean is_text =
      by_name || heading_is_text(record, is_found ? select_cells(file, record) : record->cells);
  HeadingRank rank = by_name ? RANK_TABLE : is_text ? heading_rank(record) : RANK_NONE;
  prefix_place(file, record, &missing);
  /* If no record has the columns, the one most like a heading is to blame. */
  if (is_found || file->missing == NULL || rank >= file->rank) {
    g_clear_error(&file->missing);
    file->missing = g_steal_pointer(&missing);
  }
  g_clear_error(&missing);
  if (!is_text)
    return FALSE;

  if (rank == RANK_TABLE)
    g_clear_error(&file->doubt);
  else if (rank == RANK_NONE)
    doubt_text(file, record);
  /* Below a heading that is beyond doubt, even text is a row. */
  file->fits_words = by_name || (is_found && rank == RANK_TABLE &&
                                 table_record_is_delimited(record) && heading_names_heaps(record));
  offer_heading(file, rank);
  if (file->fits_words)
    end_text(file, TRUE);
  file->n_headings++;
  return TRUE;
}

/* Ends the text at the first row. Fails if it cannot all be skipped. */
static gboolean begin_rows(PositionFile *file, GError **error) {
  const TableRecord *heading = &file->heading, *row = &file->record;
  /* In a file of single heaps, one number is enough to put a title in doubt. */
  if (file->rank == RANK_WORDS && strspn(row->text->str, "0123456789") == row->text->len &&
      g_ascii_isdigit(heading->text->str[heading->text->len - 1]))
    doubt_text(file, heading);
  if (!check_text(file, error))
    return FALSE;
  file->fits_words = file->rank != RANK_NONE && heading_fits(heading, row);
  gboolean is_heading = file->rank == RANK_TABLE || (file->rank == RANK_WORDS && file->fits_words);
  if (file->columns != NULL && !table_record_is_delimited(row))
    is_heading = file->fits_words || file->rank == RANK_SINGLE;
  end_text(file, is_heading);
  if (file->columns != NULL)
    table_record_split(&file->record, file->reader.separator);
  if (*row->separator == '\t')
    file->context.indent = (guint)strspn(row->text->str, "\t");
  return TRUE;
}

/* Fails if a number stands under a name that is not a heap's, or a word under that of a label: the
 * p2 under `winner` would pass for the side to move. */
static gboolean check_names(const PositionFile *file, const GArray *cells, GError **error) {
  guint n_numbers = 0;
  const Cell *other = NULL, *position = NULL;
  for (guint i = 0; i < cells->len; i++) {
    const Cell *cell = &g_array_index(cells, Cell, i);
    gboolean is_named = table_record_cell(&file->heading, cell->column).text.length > 0;
    ColumnKind kind = is_named ? file->kinds[cell->column] : COLUMN_LABEL;
    if (!cell_has_heaps(*cell)) {
      other =
          other == NULL && is_named && kind == COLUMN_LABEL && cell->text.length > 0 ? cell : other;
      continue;
    }
    n_numbers++;
    if (kind == COLUMN_POSITION ||
        (kind == COLUMN_UNKNOWN && memchr(cell->text.text, '/', cell->text.length) != NULL))
      position = cell;
    else if (kind != COLUMN_HEAP && (other == NULL || kind == COLUMN_LABEL))
      other = cell;
  }
  other = other == NULL && n_numbers > 1 ? position : other;
  if (other == NULL)
    return TRUE;
  Word name = table_record_cell(&file->heading, other->column).text;
  if (name.length == 0)
    return input_error(error, "column %u holds a number but has no heading", other->column + 1);
  return input_error(error, "the heading %s does not say that its column is a heap", QUOTED(name));
}

/* Fails unless every number in the cells is known to be a heap. */
static gboolean check_heaps(const PositionFile *file, const GArray *cells, GError **error) {
  const TableRecord *row = &file->record;
  if (file->kinds != NULL && (table_record_is_delimited(row) || file->columns != NULL ||
                              (file->fits_words && cell_has_heaps(table_record_cell(row, 1)))))
    return check_names(file, cells, error);
  if (file->columns != NULL)
    return TRUE;
  if (*row->separator == '\t' && strspn(row->text->str, "\t") < file->context.indent)
    return input_error(error, "the first row has an empty cell where this one has a number");
  if (file->has_position)
    return TRUE;
  if (file->n_headings == 0 && heading_is_numbered(row, 0))
    return input_error(error, "%s could be a heading that numbers the columns",
                       QUOTED(word_of(row->text->str)));
  Cell first = table_record_cell(row, 0), second = table_record_cell(row, 1);
  return !first.quoted || second.quoted || !cell_has_heaps(second) ||
         input_error(error, "%s could be the row's name, as R writes it", QUOTED(first.text));
}

/* In a circle an empty heap keeps two others apart, so even the last heap's cell must be filled. */
static gboolean check_circle(const PositionFile *file, const Rules *rules, const GArray *cells,
                             GError **error) {
  if (file->context.heading == NULL || rules_heap_order(rules) != HEAPS_IN_CIRCLE)
    return TRUE;
  for (guint i = 0; i < cells->len; i++) {
    Cell cell = g_array_index(cells, Cell, i);
    if (cell.text.length == 0 && table_record_cell(&file->heading, cell.column).text.length > 0 &&
        (file->kinds == NULL || file->kinds[cell.column] == COLUMN_HEAP))
      return input_error(error, EMPTY_CELL_MESSAGE);
  }
  return TRUE;
}

static ReadResult read_row(PositionFile *file, const Rules *rules, Position *position,
                           GError **error) {
  const TableRecord *row = &file->record;
  const GArray *cells = select_cells(file, row);
  g_autoptr(GError) cause = NULL;
  if (!file->has_named_heaps && !check_heaps(file, cells, &cause)) {
    (void)input_error(error, "%s; %s", cause->message,
                      file->context.offers_columns
                          ? "name the heaps with --columns, or give --columns all"
                          : "remove what is not a heap, or put # before a title or a heading");
    /* A fault in the columns of the first row would be in every row. */
    if (file->has_position)
      return blame(file, row, READ_BAD_LINE, error);
    return blame(file, file->kinds != NULL ? &file->heading : row, READ_END, error);
  }
  if ((file->columns == NULL || table_columns_check_row(row, file->context.heading, error)) &&
      check_circle(file, rules, cells, error) &&
      position_row_join(row, cells, &file->context, text_clear(file->row), error) &&
      notation_parse_position(rules, position, file->row->str, error)) {
    file->context.has_one_heap = position->n_heaps == 1;
    file->context.has_commas |= *row->separator == ',';
    file->has_position = TRUE;
    return READ_POSITION;
  }
  prefix_place(file, row, error);
  /* If a heading comes only now, it is that of the rows below it. */
  if (file->columns == NULL && heading_is_text(row, cells) && heading_rank(row) == RANK_TABLE &&
      (heading_names_heaps(row) || (!file->has_position && file->kinds == NULL))) {
    file->fits_words = heading_names_heaps(row);
    offer_heading(file, RANK_TABLE);
    end_text(file, TRUE);
  }
  return READ_BAD_LINE;
}

/* A heading alone is an empty table. Other text alone suggests the wrong kind of file. */
static void check_end(PositionFile *file, GError **error) {
  if (!check_text(file, error))
    return;
  if (file->rank == RANK_TABLE)
    end_text(file, TRUE);
  else if (file->n_headings > 0)
    (void)input_error(error, "%s holds only text; a position begins with its heaps, like 3/4/5",
                      file->file.name);
}

ReadResult position_file_next(PositionFile *file, const Rules *rules, Position *position,
                              GError **error) {
  while (table_reader_next(&file->reader, &file->file, &file->record, error)) {
    if (*error != NULL && (file->past_text || file->columns == NULL)) {
      select_cells(file, &file->record);
      return blame(file, &file->record, READ_BAD_LINE, error);
    }
    if (*error != NULL || !check_not_json(file, error))
      return blame(file, &file->record, READ_END, error);
    /* What stands above a Markdown fence is prose, and not a heading. */
    if (!file->past_text && file->reader.fence_line > file->heading.line)
      file->rank = RANK_NONE;
    if (file->past_text || !skip_text(file))
      return file->past_text || begin_rows(file, error) ? read_row(file, rules, position, error)
                                                        : READ_END;
  }
  if (*error == NULL && !file->past_text)
    check_end(file, error);
  return READ_END;
}
