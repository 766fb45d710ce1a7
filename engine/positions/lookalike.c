#include "positions/lookalike.h"

#include "game/heap-list.h"
#include "positions/table-heading.h"

gboolean lookalike_check_line(const Line *line, GError **error) {
  static const char *const error_values[] = {"#N/A",  "#REF!",   "#DIV/0!", "#NAME?",
                                             "#NUM!", "#VALUE!", "#NULL!"};
  const char *hash = strchr(line->text, '#');
  if (hash == NULL)
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS(error_values); i++)
    if (g_str_has_prefix(hash, error_values[i]))
      return input_error(error, "a cell holds the spreadsheet error %s", error_values[i]);
  return TRUE;
}

static gsize count_digits(const char *text) {
  gsize count = 0;
  while (g_ascii_isdigit(text[count]))
    count++;
  return count;
}

/* Whether all the heaps could be one number, with `mark` between the thousands. */
static gboolean is_grouped_number(const char *row, char mark) {
  gsize n_leading = count_digits(row);
  if (n_leading < 1 || n_leading > 3 || *row == '0')
    return FALSE;
  const char *at = row + n_leading;
  guint n_groups = 0;
  for (; *at == mark && count_digits(at + 1) == 3; at += 4)
    n_groups++;
  gboolean heaps_end_here = *at == '\0' || (*at == ' ' && g_ascii_isalpha(at[1]));
  return n_groups > 0 && heaps_end_here;
}

/* Whether the row looks like a date. A spreadsheet turns the position 3/4/5 into 3/4/2005. */
static gboolean is_date(const char *row) {
  guint64 parts[3];
  for (int i = 0; i < 3; i++) {
    gsize length = count_digits(row);
    if (row[length] != (i < 2 ? '/' : '\0') || !word_to_number((Word){row, length}, &parts[i]))
      return FALSE;
    row += length + 1;
  }
  /* The day and the month may come in either order. The years are those that spreadsheets make out
   * of one or two digits. */
  guint64 month = MIN(parts[0], parts[1]), day = MAX(parts[0], parts[1]), year = parts[2];
  return month >= 1 && month <= 12 && day <= 31 && year >= 1930 && year < 2050;
}

/* Whether the row has several cells of numbers, and one of them holds several numbers with `inner`
 * between them, as in "3/4/5;1". */
static gboolean has_list_in_cell(const char *row, char inner) {
  gboolean has_inner = FALSE, has_several_cells = FALSE;
  for (const char *at = row; *at != '\0' && !g_ascii_isalpha(*at); at++) {
    has_inner |= *at == inner && at > row && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]);
    has_several_cells |= *at == ';';
  }
  return has_inner && has_several_cells;
}

gboolean lookalike_check_row(const Line *line, const char *row, GError **error) {
  /* If the line has quotes or semicolons, a comma that is left in the row was inside a cell. */
  if (is_grouped_number(row, ',') && strpbrk(line->text, "\";") != NULL)
    return heap_list_thousands_error(word_of(row), error);
  if (has_list_in_cell(row, '/'))
    return input_error(error, "a cell holds a whole position, and the number beside "
                              "it would be read as a heap; remove that column");
  return TRUE;
}

const char *lookalike_find_ambiguity(const Line *line, const char *row, gboolean has_columns) {
  if (is_date(row))
    return "a date that a spreadsheet made of them";
  /* A space may have been a no-break space if the line is not ASCII, and a comma may have been
   * inside a cell if the line has tabs, or no heading shows that commas separate columns. */
  if ((is_grouped_number(row, ' ') && !line_is_ascii(line)) ||
      (is_grouped_number(row, ',') && (!has_columns || strchr(line->text, '\t') != NULL)))
    return "one number with a thousands mark";
  if (has_list_in_cell(row, ' '))
    return "heaps in one column and something else in another";
  if (line->number == 1 && strpbrk(row, ",;") != NULL && table_is_column_numbers(row))
    return "a heading that numbers the columns";
  return NULL;
}
