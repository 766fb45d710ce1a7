#include "positions/table-row.h"

/* A float holds any whole number of so many digits. A longer one may have been rounded. */
#define EXACT_DIGITS 15

Cells cells_of(const char *row) {
  return (Cells){row, strpbrk(row, CELL_ENDS) == NULL};
}

static const char *skip_spaces(const char *at) {
  while (*at == ' ')
    at++;
  return at;
}

static Word trim(const char *start, const char *end) {
  start = MIN(skip_spaces(start), end);
  while (end > start && end[-1] == ' ')
    end--;
  return (Word){start, (gsize)(end - start)};
}

gboolean cells_next(Cells *cells, Cell *cell) {
  if (cells->at == NULL)
    return FALSE;
  const char *start = skip_spaces(cells->at);
  gboolean quoted = *start == '"';
  start += quoted;
  const char *end = start + strcspn(start, quoted ? "\"" : cells->by_blanks ? " " : CELL_ENDS);
  while (quoted && end[0] == '"' && end[1] == '"')
    end += 2 + strcspn(end + 2, "\"");
  *cell = (Cell){trim(start, end), quoted};
  const char *next = skip_spaces(end + (quoted && *end == '"'));
  cells->at = *next == '\0' ? NULL : next + (strchr(CELL_ENDS, *next) != NULL);
  return TRUE;
}

/* pandas writes 5.0 throughout a column that has an empty cell. */
static void add_without_fractions(Word text, GString *out) {
  gsize n_digits = 0;
  for (gsize i = 0; i < text.length; i++) {
    const char *at = text.text + i;
    if (n_digits > 0 && n_digits <= EXACT_DIGITS && at[0] == '.' && at[1] == '0' &&
        (i + 2 == text.length || at[2] == ' '))
      i++;
    else
      g_string_append_c(out, *at);
    n_digits = g_ascii_isdigit(*at) ? n_digits + 1 : 0;
  }
}

void table_row_tidy(const char *row, GString *out) {
  gboolean has_quotes = strchr(row, '"') != NULL, past_heaps = FALSE;
  Cells cells = {row, FALSE};
  const char *gap = NULL; /* what follows the last cell that held anything */
  for (Cell cell; cells_next(&cells, &cell);) {
    if (cell.text.length == 0)
      continue;
    /* What follows the heaps is words, whatever cells they were in. Only a bare comma stays one, so
     * that a comma inside a cell stands out as a likely thousands mark. */
    past_heaps |= g_ascii_isalpha(cell.text.text[0]);
    if (gap != NULL && past_heaps)
      g_string_append_c(out, ' ');
    else if (gap != NULL)
      text_append(out, has_quotes || *skip_spaces(gap) != ',' ? ";"
                       : *gap == ' ' || gap[1] == ' '         ? ", "
                                                              : ",");
    add_without_fractions(cell.text, out);
    gap = cell.text.text + cell.text.length;
    for (gsize i = 0; i < cell.text.length; i++)
      past_heaps |= g_ascii_isalpha(cell.text.text[i]);
  }
}
