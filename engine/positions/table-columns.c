#include "positions/table-columns.h"

#include "positions/table-heading.h"

static Selection selection_new(const char *list) {
  Selection selection = {.names = g_ptr_array_new_with_free_func(g_free)};
  CellIterator names = cell_iterator_start(list, ",");
  for (Cell name; cell_iterator_next(&names, &name);)
    g_ptr_array_add(selection.names, cell_copy_text(name));
  selection.columns = g_new0(guint, selection.names->len);
  return selection;
}

static void selection_clear(Selection *selection) {
  g_ptr_array_unref(selection->names);
  g_free(selection->columns);
}

/* Whether the column is one of the first `count` in the selection. */
static gboolean selection_has(const Selection *selection, guint count, guint column) {
  for (guint i = 0; i < count; i++)
    if (selection->columns[i] == column)
      return TRUE;
  return FALSE;
}

TableColumns *table_columns_new(const char *heaps, const char *kept) {
  TableColumns *table = g_new(TableColumns, 1);
  *table = (TableColumns){.heaps = selection_new(heaps),
                          .kept = selection_new(kept),
                          .selected = g_array_new(FALSE, FALSE, sizeof(Cell)),
                          .kept_names = g_ptr_array_new_with_free_func(g_free),
                          .kept_cells = g_ptr_array_new_with_free_func(g_free)};
  return table;
}

void table_columns_free(TableColumns *table) {
  selection_clear(&table->heaps);
  selection_clear(&table->kept);
  g_array_unref(table->selected);
  g_ptr_array_unref(table->kept_names);
  g_ptr_array_unref(table->kept_cells);
  g_free(table);
}

/* Returns how many cells of the record are `name`, and sets `column` to one of them. Case matters
 * only if some cell matches exactly. */
static guint find_name(const TableRecord *record, const char *name, guint *column) {
  guint count = 0;
  for (int ignore_case = FALSE; ignore_case <= TRUE && count == 0; ignore_case++) {
    for (guint i = 0; i < record->cells->len; i++) {
      Word text = table_record_cell(record, i).text;
      if (word_is(text, name) && (ignore_case || memcmp(text.text, name, text.length) == 0)) {
        *column = i;
        count++;
      }
    }
  }
  return count;
}

/* Numbers are names in the heading that pandas makes of numbers, if it has them all. Without an
 * index that heading could be a row, and only the name 0 shows that it is not. */
static gboolean numbers_are_names(const Selection *selection, const TableRecord *record) {
  guint column = 0;
  gboolean has_all = heading_is_numbered(record, 1) ||
                     (heading_is_numbered(record, 0) &&
                      g_ptr_array_find_with_equal_func(selection->names, "0", g_str_equal, NULL));
  for (guint i = 0; has_all && i < selection->names->len; i++)
    has_all = find_name(record, selection->names->pdata[i], &column) > 0;
  return has_all;
}

static gboolean find_selection(Selection *selection, const TableRecord *record, gboolean *by_name,
                               GError **error) {
  gboolean has_only_names = numbers_are_names(selection, record);
  for (guint i = 0; i < selection->names->len; i++) {
    const char *name = selection->names->pdata[i];
    guint64 number = 0;
    gboolean is_number = !has_only_names && word_to_number(word_of(name), &number);
    if (is_number && (number == 0 || number > record->cells->len))
      return input_error(error, "there is no column %s; the columns are numbered from 1 to %u",
                         name, record->cells->len);
    guint column = (guint)number - 1;
    guint count = is_number ? 1 : find_name(record, name, &column);
    if (count != 1)
      return input_error(error, "%s column is named %s in %s", count == 0 ? "no" : "more than one",
                         QUOTED(word_of(name)), QUOTED(word_of(record->text->str)));
    if (selection_has(selection, i, column))
      return input_error(error, "column %s is named twice", QUOTED(word_of(name)));
    selection->columns[i] = column;
    *by_name |= !is_number;
  }
  return TRUE;
}

gboolean table_columns_find(TableColumns *table, const TableRecord *record, gboolean *by_name,
                            GError **error) {
  *by_name = FALSE;
  return find_selection(&table->heaps, record, by_name, error) &&
         find_selection(&table->kept, record, by_name, error);
}

void table_columns_name_kept(TableColumns *table, const TableRecord *heading) {
  g_ptr_array_set_size(table->kept_names, 0);
  for (guint i = 0; i < table->kept.names->len; i++) {
    Cell name = heading != NULL ? table_record_cell(heading, table->kept.columns[i]) : (Cell){0};
    g_ptr_array_add(table->kept_names,
                    name.text.length > 0 ? cell_copy_text(name)
                                         : g_strdup_printf("column%u", table->kept.columns[i] + 1));
  }
}

const GArray *table_columns_select(TableColumns *table, const TableRecord *record) {
  guint n_kept = table->kept.names->len, n_named = table->heaps.names->len;
  g_ptr_array_set_size(table->kept_cells, 0);
  for (guint i = 0; i < n_kept; i++)
    g_ptr_array_add(table->kept_cells,
                    cell_copy_text(table_record_cell(record, table->kept.columns[i])));
  g_array_set_size(table->selected, 0);
  for (guint i = 0; i < (n_named > 0 ? n_named : record->cells->len); i++) {
    Cell cell = table_record_cell(record, n_named > 0 ? table->heaps.columns[i] : i);
    if (n_named > 0 || !selection_has(&table->kept, n_kept, i))
      g_array_append_val(table->selected, cell);
  }
  return table->selected;
}

/* Whether the cell, which may be the row's first, is the label of a row of totals. */
static gboolean is_total(Word text, gboolean is_first) {
  static const char *const labels[] = {"total", "totals",  "grand total", "subtotal",
                                       "sum",   "average", "mean"};
  for (gsize i = 0; i < (is_first ? G_N_ELEMENTS(labels) : 1); i++) {
    gsize length = strlen(labels[i]);
    if (word_is((Word){text.text, MIN(length, text.length)}, labels[i]) &&
        (text.length == length || text.text[length] == ':' ||
         g_str_has_prefix(text.text + length, " (")))
      return TRUE;
  }
  return FALSE;
}

gboolean table_columns_check_row(const TableRecord *row, const TableRecord *heading,
                                 GError **error) {
  guint n_cells = 0; /* Up to the last that is not empty. */
  for (guint i = 0; i < row->cells->len; i++) {
    Word text = table_record_cell(row, i).text;
    if (is_total(text, n_cells == 0))
      return input_error(
          error, "%s marks a row of totals, which is not a position; delete the row, or rename it",
          QUOTED(text));
    n_cells = text.length > 0 ? i + 1 : n_cells;
  }
  /* A cell too many may be an unquoted 1,500, or R's name for the row. */
  guint width = heading != NULL ? heading->cells->len : n_cells;
  return n_cells == width || (n_cells < width && *row->separator != ' ') ||
         input_error(error, "the row has %u cells, but the heading has %u", n_cells, width);
}
