/* The cells of one row of a table: splitting them as a spreadsheet saved them, and writing them. */
#pragma once

#include "base/text.h"

#define CELL_SEPARATORS ",;\t"

typedef struct {
  Word text;      /* A slice of the row, without the quotes or spaces around the cell. */
  Word untrimmed; /* The same, but with any spaces that were inside the quotes. */
  gboolean quoted;
  guint column; /* Its place in the row, from 0. */
} Cell;

/* An iterator over the cells of a row. It borrows the row. */
typedef struct {
  const char *at;         /* The start of the next cell, or NULL after the last. */
  const char *separators; /* Any one of these ends a cell. So does a run of spaces, for " ". */
  guint column;           /* That of the next cell. */
} CellIterator;

static inline CellIterator cell_iterator_start(const char *row, const char *separators) {
  return (CellIterator){.at = row, .separators = separators};
}

/* Gets the next cell, which may be empty. Returns FALSE after the last one. */
gboolean cell_iterator_next(CellIterator *cells, Cell *cell);

/* Returns the cell's own text, with one quote for each doubled quote. The caller frees it. */
char *cell_copy_text(Cell cell);

/* Whether the cell starts as heaps do: with a digit, or with a bracket and so a list. */
static inline gboolean cell_has_heaps(Cell cell) {
  return cell.text.length > 0 && (g_ascii_isdigit(cell.text.text[0]) || cell.text.text[0] == '(' ||
                                  cell.text.text[0] == '[');
}

/* Appends text as a cell, in quotes if it holds a quote, a line break or one of `separators`. Text
 * that a spreadsheet would run as a formula gets an apostrophe before it. */
void table_write_text(const char *text, const char *separators, GString *out);
