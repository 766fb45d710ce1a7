#include "positions/table-columns.h"

#include "game/position.h"
#include "io/diagnostic.h"
#include "positions/table-heading.h"
#include "positions/table-row.h"

/* If the first cell of each row is text, rows of data look like titles, so the search for the
 * heading must end somewhere. */
#define MAX_TITLES 10

/* The columns that one flag names. */
typedef struct {
  GPtrArray *names;
  GArray *indices; /* Their places in a row, from 0, as guint. */
} Selection;

struct TableColumns {
  Selection heaps, kept;
  gboolean has_layout; /* The separator and the indices are settled. */
  const char *separators;
  guint width; /* The number of cells in the heading or, without one, 0. */
  guint n_titles;
  char *last_title; /* Or NULL. If every name was misspelled, it is really the heading. */
  GString *record;  /* The current record, as UTF-8. */
  GArray *cells;    /* Its Cells. */
  GString *selected;
  GPtrArray *kept_names, *kept_cells;
};

static Selection selection_new(const char *list) {
  Selection selection = {g_ptr_array_new_with_free_func(g_free),
                         g_array_new(FALSE, FALSE, sizeof(guint))};
  CellIterator names = {list, ","};
  for (Cell name; cell_iterator_next(&names, &name);)
    g_ptr_array_add(selection.names, cell_copy_text(name));
  return selection;
}

static void selection_clear(Selection *selection) {
  g_ptr_array_unref(selection->names);
  g_array_unref(selection->indices);
}

static gboolean selection_has(const Selection *selection, guint column) {
  for (guint i = 0; i < selection->indices->len; i++)
    if (g_array_index(selection->indices, guint, i) == column)
      return TRUE;
  return FALSE;
}

TableColumns *table_columns_new(const char *heaps, const char *kept) {
  TableColumns *table = g_new(TableColumns, 1);
  *table = (TableColumns){.heaps = selection_new(heaps),
                          .kept = selection_new(kept),
                          .separators = CELL_SEPARATORS,
                          .record = g_string_new(NULL),
                          .cells = g_array_new(FALSE, FALSE, sizeof(Cell)),
                          .selected = g_string_new(NULL),
                          .kept_names = g_ptr_array_new_with_free_func(g_free),
                          .kept_cells = g_ptr_array_new_with_free_func(g_free)};
  return table;
}

void table_columns_free(TableColumns *table) {
  selection_clear(&table->heaps);
  selection_clear(&table->kept);
  g_free(table->last_title);
  g_string_free(table->record, TRUE);
  g_array_unref(table->cells);
  g_string_free(table->selected, TRUE);
  g_ptr_array_unref(table->kept_names);
  g_ptr_array_unref(table->kept_cells);
  g_free(table);
}

const GPtrArray *table_columns_kept_names(const TableColumns *table) {
  return table->kept_names;
}

const GPtrArray *table_columns_kept_cells(const TableColumns *table) {
  return table->kept_cells;
}

/* A row may be shorter than the heading. The cells that it lacks are empty. */
static Cell get_cell(const TableColumns *table, guint column) {
  if (column < table->cells->len)
    return g_array_index(table->cells, Cell, column);
  return (Cell){.text = word_of(""), .untrimmed = word_of("")};
}

static gboolean ends_inside_quotes(const char *text, const char *separators) {
  if (strchr(text, '"') == NULL)
    return FALSE;
  CellIterator cells = {text, separators};
  Cell last = {0};
  for (Cell cell; cell_iterator_next(&cells, &cell);)
    last = cell;
  return last.quoted && last.untrimmed.text[last.untrimmed.length] == '\0';
}

/* Kept text must not lose its no-break spaces, as it would in line_decode. */
static void append_line(const Line *line, GString *out) {
  if (line_is_utf8(line))
    text_append_length(out, line->text, line->length);
  else
    line_decode(line, out);
}

static gboolean read_record(TableColumns *table, TextFile *file, const Line *first,
                            GError **error) {
  append_line(first, text_clear(table->record));
  gboolean is_open = ends_inside_quotes(table->record->str, table->separators);
  while (is_open) {
    Line line;
    if (!text_file_next(file, &line, error) || line_find_problem(&line) != NULL ||
        table->record->len > LINE_LIMIT)
      return *error == NULL && input_error(error, "a cell lacks its closing quote");
    /* A quote stands in for the line break while the new line is scanned, so that the scan starts
     * inside a cell without going over the earlier lines again. */
    gsize line_break = table->record->len;
    g_string_append_c(table->record, '"');
    append_line(&line, table->record);
    is_open = ends_inside_quotes(table->record->str + line_break, table->separators);
    table->record->str[line_break] = '\n';
  }
  return TRUE;
}

/* Splits the record into `table->cells`, and returns how many there are. It stops at the first cell
 * that no position could have room for. */
static guint split_record(TableColumns *table, const char *separators) {
  g_array_set_size(table->cells, 0);
  CellIterator cells = {table->record->str, separators};
  for (Cell cell; table->cells->len <= POSITION_MAX_HEAPS && cell_iterator_next(&cells, &cell);)
    g_array_append_val(table->cells, cell);
  return table->cells->len;
}

/* Chooses the commonest separator outside quotes. If there is none, spaces separate the cells, or
 * else the record is one cell. */
static const char *choose_separators(TableColumns *table) {
  static const char *const choices[] = {"\t", ";", ","};
  guint counts[G_N_ELEMENTS(choices)] = {0};
  gsize best = 0;
  CellIterator cells = {table->record->str, CELL_SEPARATORS};
  for (Cell cell; cell_iterator_next(&cells, &cell) && cells.at != NULL;)
    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++)
      counts[i] += cells.at[-1] == choices[i][0];
  for (gsize i = 1; i < G_N_ELEMENTS(choices); i++)
    if (counts[i] > counts[best])
      best = i;
  if (counts[best] > 0)
    return choices[best];
  return table->width != 1 && split_record(table, " ") > 1 ? " " : "";
}

/* Returns how many cells of the record are `name`, and sets `column` to one of them. Case matters
 * only if some cell matches exactly. */
static guint find_name(const TableColumns *table, const char *name, guint *column) {
  guint count = 0;
  for (int ignore_case = FALSE; ignore_case <= TRUE && count == 0; ignore_case++) {
    for (guint i = 0; i < table->cells->len; i++) {
      Word text = get_cell(table, i).text;
      if (word_is(text, name) && (ignore_case || memcmp(text.text, name, text.length) == 0)) {
        *column = i;
        count++;
      }
    }
  }
  return count;
}

/* Whether the heading was taken for a title. A later record with a number in it shows that. */
static gboolean has_missed_heading(const TableColumns *table, const char *separators) {
  gboolean has_number = FALSE;
  for (guint i = 0; i < table->cells->len; i++)
    has_number |= *separators != ' ' && cell_is_number(get_cell(table, i));
  return has_number && table->n_titles > 0;
}

/* Finds the selection's columns, supposing that the record is the heading. Numbers are names only
 * in a heading that pandas made of numbers, and only if it has them all. Sets `has_name` if a
 * column was found by its name. The error quotes `heading` if a name is not found. */
static gboolean locate(const TableColumns *table, Selection *selection, const char *heading,
                       gboolean *has_name, GError **error) {
  guint column = 0;
  gboolean numbers_are_names = table_is_pandas_heading(table->record->str);
  for (guint i = 0; i < selection->names->len; i++)
    numbers_are_names &= find_name(table, selection->names->pdata[i], &column) > 0;
  g_array_set_size(selection->indices, 0);
  for (guint i = 0; i < selection->names->len; i++) {
    const char *name = selection->names->pdata[i];
    guint64 number;
    gboolean is_number = !numbers_are_names && word_to_number(word_of(name), &number);
    if (is_number && (number == 0 || number > table->cells->len))
      return input_error(error, "there is no column %s; the columns are numbered from 1 to %u",
                         name, table->cells->len);
    guint count = is_number ? 1 : find_name(table, name, &column);
    *has_name |= !is_number && count > 0;
    if (count != 1)
      return input_error(error, "%s column is named %s in %s", count == 0 ? "no" : "more than one",
                         QUOTED(word_of(name)),
                         QUOTED(word_of(*has_name ? table->record->str : heading)));
    column = is_number ? (guint)number - 1 : column;
    if (selection_has(selection, column))
      return input_error(error, "column %s is named twice", QUOTED(word_of(name)));
    g_array_append_val(selection->indices, column);
  }
  return TRUE;
}

/* Writes the heap columns to `table->selected`. Fails if a heap follows an empty cell, because it
 * would then get the letter of another column. */
static gboolean select_heaps(TableColumns *table, GError **error) {
  gboolean is_named = table->heaps.names->len > 0, has_gap = FALSE, is_shifted = FALSE;
  guint count = is_named ? table->heaps.indices->len : table->cells->len;
  text_clear(table->selected);
  for (guint i = 0; i < count; i++) {
    if (!is_named && selection_has(&table->kept, i))
      continue;
    Cell cell = get_cell(table, is_named ? g_array_index(table->heaps.indices, guint, i) : i);
    is_shifted |= is_named && has_gap && cell_is_number(cell);
    has_gap |= cell.text.length == 0;
    const char *comment = g_strstr_len(cell.text.text, (gssize)cell.text.length, " #");
    text_append(table->selected, table->selected->len > 0 ? ";\"" : "\"");
    for (gsize j = 0; j < cell.text.length && cell.text.text + j != comment; j++) {
      /* A stray quote or line break is bad data, and must not change where the cell ends. */
      char c = cell.text.text[j];
      g_string_append_c(table->selected, c == '"' || c == '\n' ? '?' : c);
    }
    g_string_append_c(table->selected, '"');
  }
  return !is_shifted || input_error(error, "a heap's cell is empty; write 0 for an empty heap");
}

static void copy_kept(const TableColumns *table, GPtrArray *texts) {
  g_ptr_array_set_size(texts, 0);
  for (guint i = 0; i < table->kept.indices->len; i++)
    g_ptr_array_add(texts,
                    cell_copy_text(get_cell(table, g_array_index(table->kept.indices, guint, i))));
}

static void name_kept_columns(TableColumns *table, gboolean is_heading) {
  copy_kept(table, table->kept_names);
  for (guint i = 0; i < table->kept_names->len; i++) {
    char *name = table->kept_names->pdata[i];
    if (is_heading && *name != '\0')
      continue;
    table->kept_names->pdata[i] =
        g_strdup_printf("column%u", g_array_index(table->kept.indices, guint, i) + 1);
    g_free(name);
  }
}

/* Decides whether a record above the data is a title, the heading, or the first row. */
static RecordKind find_layout(TableColumns *table, GError **error) {
  const char *separators = choose_separators(table);
  split_record(table, separators);
  gboolean has_name = FALSE;
  gboolean is_past_heading = has_missed_heading(table, separators);
  const char *heading = is_past_heading ? table->last_title : table->record->str;
  if (!locate(table, &table->heaps, heading, &has_name, error) ||
      !locate(table, &table->kept, heading, &has_name, error)) {
    g_array_set_size(table->kept.indices, 0);
    if (has_name || !table_is_heading(table->record->str) || table->n_titles == MAX_TITLES ||
        is_past_heading)
      return RECORD_FATAL;
    g_clear_error(error);
    table->n_titles++;
    text_replace(&table->last_title, table->record->str);
    return RECORD_TITLE;
  }
  select_heaps(table, NULL);
  gboolean is_heading = has_name || table_is_heading(table->selected->str) ||
                        table_is_pandas_heading(table->record->str);
  /* Numbers find their columns in a title too, if it has enough words or empty cells. */
  gboolean is_empty = table->selected->str[strspn(table->selected->str, "\";")] == '\0';
  if (!has_name && is_empty && table_is_heading(table->record->str))
    return RECORD_TITLE;
  table->has_layout = has_name || !is_heading;
  table->separators = table->has_layout ? separators : CELL_SEPARATORS;
  if (is_heading || table->width == 0)
    name_kept_columns(table, is_heading);
  if (is_heading)
    table->width = table->cells->len;
  /* A heading that no name confirms may be a damaged row, so it is noted as a title is. */
  if (is_heading && !has_name && table->heaps.names->len > 0)
    return RECORD_TITLE;
  return is_heading ? RECORD_HEADING : RECORD_DATA;
}

/* A row with a cell too many, such as an unquoted 1,500 or R's row name, has its columns shifted.
 * So has a row with a cell too few, if only spaces separate them. */
static gboolean check_width(const TableColumns *table, GError **error) {
  guint n_cells = table->cells->len;
  while (n_cells > table->width && get_cell(table, n_cells - 1).text.length == 0)
    n_cells--;
  if (n_cells > POSITION_MAX_HEAPS)
    return limit_error(error, "a row has at most %d cells", POSITION_MAX_HEAPS);
  if (table->width == 0 || n_cells == table->width ||
      (n_cells < table->width && *table->separators != ' '))
    return TRUE;
  return input_error(error, "the row has %u cells, but the heading has %u", n_cells, table->width);
}

/* A spreadsheet's row of totals looks like any other, apart from its first cell. */
static void note_totals(const TableColumns *table, const TextFile *file, const Line *line) {
  Word first = get_cell(table, 0).text;
  if (word_is(first, "total") || word_is(first, "totals") || word_is(first, "grand total") ||
      word_is(first, "sum"))
    print_note("%s, line %" G_GUINT64_FORMAT
               ": %s is read as a position, but may be a row of totals",
               file->name, line->number, QUOTED(first));
}

/* An id such as #12, or a column named #, does not start a comment. */
static gboolean is_blank_or_comment(const char *text) {
  const char *start = text + strspn(text, " \t\"");
  if (*start == '#')
    return start[1] == ' ' || start[1] == '#' || strpbrk(start, CELL_SEPARATORS) == NULL;
  return text[strspn(text, " " CELL_SEPARATORS)] == '\0';
}

RecordKind table_columns_read(TableColumns *table, TextFile *file, Line *line, GError **error) {
  const char *problem = line_find_problem(line);
  if (problem != NULL) {
    g_array_set_size(table->cells, 0);
    copy_kept(table, table->kept_cells);
    (void)bouton_error(error, line->too_long ? BOUTON_ERROR_LIMIT : BOUTON_ERROR_INPUT, "%s",
                       problem);
    return table->has_layout ? RECORD_BAD : RECORD_FATAL;
  }
  if (is_blank_or_comment(line->text))
    return RECORD_BLANK;
  if (!read_record(table, file, line, error))
    return RECORD_FATAL;
  RecordKind kind = table->has_layout ? RECORD_DATA : find_layout(table, error);
  if (kind == RECORD_DATA) {
    split_record(table, table->separators);
    copy_kept(table, table->kept_cells);
    if (!check_width(table, error) || !select_heaps(table, error))
      return RECORD_BAD;
    note_totals(table, file, line);
  }
  GString *text = kind == RECORD_TITLE ? table->record : table->selected;
  line->text = text->str;
  line->length = text->len;
  return kind;
}

gboolean table_columns_finish(const TableColumns *table, GError **error) {
  return table->has_layout || table->width > 0 || table->n_titles == 0 ||
         input_error(error, "no heading has the columns that were asked for");
}
