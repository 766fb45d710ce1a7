#include "positions/table-row.h"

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
  cell->column = cells->column++;

  const char *next = skip_spaces(end);
  if (*next == '\0')
    cells->at = NULL;
  else if (strchr(cells->separators, *next) != NULL)
    cells->at = next + 1;
  else
    cells->at = next;
  return TRUE;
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
