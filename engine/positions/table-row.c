#include "positions/table-row.h"

/* A double holds every whole number of this many digits exactly. A longer number that ends in ".0"
 * may have been rounded, so we leave it to be refused. */
#define MAX_EXACT_DIGITS 15

CellIterator cell_iterator_start(const char *row) {
  return (CellIterator){row, strpbrk(row, CELL_SEPARATORS) == NULL ? " " : CELL_SEPARATORS};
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

/* Returns the quote that closes a quoted cell, or the end of the row if there is none. Two quotes
 * together stand for one quote inside the cell. */
static const char *find_closing_quote(const char *text) {
  const char *end = text + strcspn(text, "\"");
  while (end[0] == '"' && end[1] == '"')
    end += 2 + strcspn(end + 2, "\"");
  return end;
}

gboolean cell_iterator_next(CellIterator *cells, Cell *cell) {
  if (cells->at == NULL)
    return FALSE;
  const char *start = skip_spaces(cells->at);
  const char *end;
  if (*start == '"') {
    end = find_closing_quote(start + 1);
    *cell = (Cell){trim(start + 1, end), {start + 1, (gsize)(end - start - 1)}, .quoted = TRUE};
    if (*end == '"')
      end++;
  } else {
    end = start + strcspn(start, cells->separators);
    Word text = trim(start, end);
    *cell = (Cell){.text = text, .untrimmed = text};
  }

  const char *next = skip_spaces(end);
  if (*next == '\0')
    cells->at = NULL;
  else if (strchr(cells->separators, *next) != NULL)
    cells->at = next + 1;
  else
    cells->at = next;
  return TRUE;
}

gboolean table_row_has_gap(const char *row) {
  CellIterator cells = cell_iterator_start(row);
  gboolean has_empty_cell = FALSE;
  for (Cell cell; cell_iterator_next(&cells, &cell); has_empty_cell |= cell.text.length == 0)
    if (has_empty_cell && cell_is_number(cell))
      return TRUE;
  return FALSE;
}

char *cell_copy_text(Cell cell) {
  GString *text = g_string_sized_new(cell.untrimmed.length);
  for (gsize i = 0; i < cell.untrimmed.length; i++) {
    g_string_append_c(text, cell.untrimmed.text[i]);
    if (cell.quoted && cell.untrimmed.text[i] == '"')
      i++;
  }
  return g_string_free(text, FALSE);
}

void table_write_text(const char *text, const char *separators, GString *out) {
  gboolean needs_quotes = strpbrk(text, separators) != NULL || strpbrk(text, "\"\r\n") != NULL;
  text_append(out, needs_quotes ? "\"" : "");
  if (strspn(text + strspn(text, " \t\r\n"), "=+-@") > 0)
    g_string_append_c(out, '\'');
  for (const char *at = text; *at != '\0'; at++) {
    if (*at == '"')
      g_string_append_c(out, '"');
    g_string_append_c(out, *at);
  }
  text_append(out, needs_quotes ? "\"" : "");
}

/* Appends the text without the ".0" at the end of any whole number. pandas writes 5.0 for 5
 * throughout a column that has an empty cell. */
static void append_without_zero_fractions(Word text, GString *out) {
  gsize n_digits = 0;
  for (gsize i = 0; i < text.length; i++) {
    const char *at = text.text + i;
    if (n_digits > 0 && n_digits <= MAX_EXACT_DIGITS && at[0] == '.' && at[1] == '0' &&
        (i + 2 == text.length || at[2] == ' '))
      i++;
    else
      g_string_append_c(out, *at);
    n_digits = g_ascii_isdigit(*at) ? n_digits + 1 : 0;
  }
}

/* Chooses what to write between two cells of heaps, where the row had the text at `gap`. A comma is
 * kept only in a row without quotes, and any other separator becomes a semicolon. A comma that was
 * inside a cell then stands out as a likely thousands mark. */
static const char *choose_separator(const char *gap, gboolean row_has_quotes) {
  if (row_has_quotes || *skip_spaces(gap) != ',')
    return ";";
  return gap[0] == ' ' || gap[1] == ' ' ? ", " : ",";
}

static gboolean has_letter(Word text) {
  for (gsize i = 0; i < text.length; i++)
    if (g_ascii_isalpha(text.text[i]))
      return TRUE;
  return FALSE;
}

void table_row_normalize(const char *row, GString *out) {
  gboolean has_quotes = strchr(row, '"') != NULL;
  gboolean past_heaps = FALSE; /* The heaps end at the first letter. */
  const char *gap = NULL;      /* The text after the last cell that was not empty. */
  CellIterator cells = {row, CELL_SEPARATORS};
  for (Cell cell; cell_iterator_next(&cells, &cell);) {
    if (cell.text.length == 0)
      continue;
    /* The side and the moves are separated by spaces, whichever cells they were in. */
    if (gap != NULL && (past_heaps || g_ascii_isalpha(cell.text.text[0])))
      g_string_append_c(out, ' ');
    else if (gap != NULL)
      text_append(out, choose_separator(gap, has_quotes));
    append_without_zero_fractions(cell.text, out);
    gap = cell.text.text + cell.text.length;
    past_heaps |= has_letter(cell.text);
  }
}
