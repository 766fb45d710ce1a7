#include "positions/lookalike.h"

#include "game/heap-list.h"
#include "positions/table-heading.h"

gboolean lookalike_check_line(const Line *line, GError **error) {
  static const char *const faults[] = {"#N/A",  "#REF!",   "#DIV/0!", "#NAME?",
                                       "#NUM!", "#VALUE!", "#NULL!"};
  const char *mark = strchr(line->text, '#');
  for (gsize i = 0; mark != NULL && i < G_N_ELEMENTS(faults); i++)
    if (g_str_has_prefix(mark, faults[i]))
      return input_error(error, "a cell holds the spreadsheet error %s", faults[i]);
  return TRUE;
}

static gsize count_digits(const char *text) {
  gsize count = 0;
  while (g_ascii_isdigit(text[count]))
    count++;
  return count;
}

/* Whether all the heaps could be one number, with `mark` between the thousands. */
static gboolean is_grouped(const char *row, char mark) {
  const char *first = row + count_digits(row), *at = first;
  while (*at == mark && count_digits(at + 1) == 3)
    at += 4;
  return at > first && first > row && first <= row + 3 && *row != '0' &&
         (*at == '\0' || (*at == ' ' && g_ascii_isalpha(at[1])));
}

/* A spreadsheet makes 3/4/2005 of 3/4/5. */
static gboolean is_date(const char *row) {
  guint64 parts[3];
  for (int i = 0; i < 3; i++) {
    gsize length = count_digits(row);
    if (row[length] != (i < 2 ? '/' : '\0') || !word_to_number((Word){row, length}, &parts[i]))
      return FALSE;
    row += length + 1;
  }
  /* The years that spreadsheets make of one or two digits. */
  return parts[2] >= 1930 && parts[2] < 2050 && MIN(parts[0], parts[1]) >= 1 &&
         MIN(parts[0], parts[1]) <= 12 && MAX(parts[0], parts[1]) <= 31;
}

/* Whether one of several cells of numbers holds several itself, with `inner` between them. */
static gboolean nests(const char *row, char inner) {
  gboolean has_inner = FALSE, has_outer = FALSE;
  for (const char *at = row; *at != '\0' && !g_ascii_isalpha(*at); at++) {
    has_inner |= *at == inner && at > row && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]);
    has_outer |= *at == ';';
  }
  return has_inner && has_outer;
}

gboolean lookalike_check_row(const Line *line, const char *row, GError **error) {
  /* With quotes or semicolons about, a comma that is left was inside a cell. */
  if (is_grouped(row, ',') && strpbrk(line->text, "\";") != NULL)
    return heap_list_refuse_thousands(word_of(row), error);
  return !nests(row, '/') ||
         input_error(error, "a cell holds a whole position, and the number beside "
                            "it would be read as a heap; remove that column");
}

const char *lookalike_find_doubt(const Line *line, const char *row) {
  if (is_date(row))
    return "a date that a spreadsheet made of them";
  if ((is_grouped(row, ' ') && !line_is_ascii(line)) ||
      (is_grouped(row, ',') && strchr(line->text, '\t') != NULL))
    return "one number with a thousands mark";
  if (nests(row, ' '))
    return "heaps in one column and something else in another";
  return line->number == 1 && strpbrk(row, ",;") != NULL && table_numbers_columns(row)
             ? "a heading that numbers the columns"
             : NULL;
}
