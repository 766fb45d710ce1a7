#include "positions/position-row.h"

#include "game/heap-list.h"

#define DIGITS "0123456789"
/* A double holds every whole number of this many digits exactly. A longer number that ends in ".0"
 * may have been rounded, so we leave it to be refused. */
#define MAX_EXACT_DIGITS 15

/* Appends a cell, up to any comment, and without the ".0" at the end of a whole number: pandas
 * writes 5.0 for 5 throughout a column that has an empty cell. Returns how many heaps it holds. */
static guint append_cell(Word text, GString *out) {
  guint n_heaps = 0;
  gsize n_digits = 0;
  gboolean past_heaps = FALSE;
  for (gsize i = 0; i < text.length; i++) {
    const char *at = text.text + i;
    if (i > 0 && at[-1] == ' ' && *at == '#')
      break;
    if (*at == '.' && n_digits > 0 && n_digits <= MAX_EXACT_DIGITS && at[1] == '0' &&
        (i + 2 == text.length || at[2] == ' '))
      i++;
    else
      g_string_append_c(out, *at);
    n_digits = g_ascii_isdigit(*at) ? n_digits + 1 : 0;
    past_heaps |= g_ascii_isalpha(*at);
    n_heaps += n_digits == 1 && !past_heaps && (i == 0 || (at[-1] != '@' && at[-1] != '.'));
    n_heaps = *at == ':' ? 0 : n_heaps; /* OpenSpiel's player is not a heap. */
  }
  return n_heaps;
}

/* What to write before a cell of heaps. A comma or a space stays as it was typed, so that the
 * parser can tell 1,000 for a number with a thousands mark. */
static const char *choose_gap(const TableRecord *record, Cell cell) {
  if (!table_record_is_delimited(record))
    return " ";
  if (*record->separator != ',' || cell.quoted || cell.column == 0)
    return ";";
  return cell.text.text[-1] == ' ' ? ", " : ",";
}

/* Whether an empty cell is only a margin, and not the place of a heap. */
static gboolean is_margin(const RowContext *context, Cell cell) {
  if (context->heading == NULL)
    return cell.column < context->indent;
  return table_record_cell(context->heading, cell.column).text.length == 0;
}

/* Sets `n_cells` to the number of cells that hold heaps. */
static gboolean join_cells(const TableRecord *record, const GArray *cells,
                           const RowContext *context, GString *out, guint *n_cells,
                           GError **error) {
  gboolean has_gap = FALSE;
  const Cell *list = NULL; /* A cell with several heaps. */
  for (guint i = 0; i < cells->len; i++) {
    const Cell *cell = &g_array_index(cells, Cell, i);
    if (cell->text.length == 0) {
      has_gap |= !is_margin(context, *cell);
      continue;
    }
    if (out->len > 0)
      text_append(out, g_ascii_isalpha(*cell->text.text) ? " " : choose_gap(record, *cell));
    guint n_heaps = append_cell(cell->text, out);
    if (n_heaps == 1 && has_gap)
      return input_error(error, EMPTY_CELL_MESSAGE);
    *n_cells += n_heaps > 0;
    list = n_heaps > 1 ? cell : list;
  }
  return list == NULL || *n_cells == 1 ||
         input_error(error,
                     "%s is several heaps or a number with a mark in it, and has another number "
                     "beside it; write plain digits, %s",
                     QUOTED(list->text),
                     context->offers_columns ? "or name the position's column with --columns"
                                             : "and nothing but the position");
}

/* Whether all the heaps could be one number, with `mark` between the thousands. */
static gboolean is_grouped_number(const char *row, char mark) {
  const char *at = row + strspn(row, DIGITS);
  if (*at != mark || at == row || at > row + 3 || *row == '0')
    return FALSE;
  while (*at == mark && strspn(at + 1, DIGITS) == 3)
    at += 4;
  return at > row + 3 && (*at == '\0' || (*at == ' ' && g_ascii_isalpha(at[1])));
}

/* Whether the row is what a spreadsheet makes of a position such as 3/4/5: 3/4/2005 or 3/4/05. */
static gboolean is_date(const char *row) {
  guint64 parts[3];
  gboolean is_padded = FALSE;
  for (int i = 0; i < 3; i++) {
    gsize length = strspn(row, DIGITS);
    if (row[length] != (i < 2 ? '/' : '\0') || !word_to_number((Word){row, length}, &parts[i]))
      return FALSE;
    is_padded = length == 2 && *row == '0';
    row += length + 1;
  }
  /* The day and the month may come in either order. The years are those that spreadsheets make out
   * of one or two digits. */
  guint64 month = MIN(parts[0], parts[1]), day = MAX(parts[0], parts[1]), year = parts[2];
  return month >= 1 && month <= 12 && day <= 31 && (is_padded || (year >= 1930 && year < 2050));
}

/* Returns what else the row could be, and how to write it so that it cannot; or NULL. */
static const char *find_other_reading(const TableRecord *record, const RowContext *context,
                                      const char *row, guint n_cells, gboolean had_unicode) {
  static const char one_number[] = "one number with a thousands or decimal mark; write plain "
                                   "digits, and / between heaps";
  if (is_date(row))
    return "a date that a spreadsheet made of a position; write p1 after the heaps";
  if (had_unicode && is_grouped_number(row, ' '))
    return one_number;
  const char *comma = row + strspn(row, DIGITS);
  if (*comma != ',')
    return NULL;
  if (n_cells == 1 && *record->separator == ';' && comma[1 + strspn(comma + 1, DIGITS)] == '\0')
    return one_number;
  /* As in the protocol, 100,200,300 is three heaps unless something speaks against it. */
  gboolean is_doubtful = !context->has_commas && (comma < row + 3 || context->has_one_heap);
  return is_doubtful && is_grouped_number(row, ',') ? one_number : NULL;
}

static void convert_openspiel(GString *row) {
  if (*row->str != '(' ||
      !(g_str_has_prefix(row->str, "(0):") || g_str_has_prefix(row->str, "(1):")))
    return;
  text_append(row, row->str[1] == '0' ? " p1" : " p2");
  g_string_erase(row, 0, strlen("(0):"));
}

gboolean position_row_join(const TableRecord *record, const GArray *cells,
                           const RowContext *context, GString *out, GError **error) {
  guint n_cells = 0;
  if (!join_cells(record, cells, context, out, &n_cells, error))
    return FALSE;
  gsize length = out->len;
  if (!line_is_ascii(&(Line){.text = out->str, .length = length}))
    g_string_truncate(out, line_normalize_blanks(out->str));
  gboolean had_unicode = record->was_decoded || out->len < length;
  if (n_cells == 1 && is_grouped_number(out->str, ','))
    return heap_list_thousands_error(word_of(out->str), error);
  const char *other = context->is_literal
                          ? NULL
                          : find_other_reading(record, context, out->str, n_cells, had_unicode);
  if (other != NULL)
    return input_error(error, "%s could be %s%s", QUOTED(word_of(out->str)), other,
                       context->offers_columns ? ", or give --columns all" : "");
  convert_openspiel(out);
  return TRUE;
}
