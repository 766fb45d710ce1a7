/* One row of a table, as a spreadsheet may have saved it. This module splits the row into cells,
 * and rewrites it as text that the parser of positions accepts. */
#pragma once

#include "base/text.h"

#define CELL_SEPARATORS ",;\t"

typedef struct {
  Word text;      /* A slice of the row, without the quotes or spaces around the cell. */
  Word untrimmed; /* The same, but with any spaces that were inside the quotes. */
  gboolean quoted;
} Cell;

/* An iterator over the cells of a row. It borrows the row. */
typedef struct {
  const char *at;         /* The start of the next cell, or NULL after the last. */
  const char *separators; /* Any one of these ends a cell. So does a run of spaces, for " ". */
} CellIterator;

/* If the row contains none of CELL_SEPARATORS, spaces separate its cells. */
CellIterator cell_iterator_start(const char *row);

/* Gets the next cell, which may be empty. Returns FALSE after the last one. */
gboolean cell_iterator_next(CellIterator *cells, Cell *cell);

/* Returns the cell's own text, with one quote for each doubled quote. The caller frees it. */
char *cell_copy_text(Cell cell);

/* Appends text as a cell, in quotes if it holds a quote, a line break or one of `separators`. Text
 * that a spreadsheet would run as a formula gets an apostrophe before it. */
void table_write_text(const char *text, const char *separators, GString *out);

/* Whether the cell starts with a digit. */
static inline gboolean cell_is_number(Cell cell) {
  return cell.text.length > 0 && g_ascii_isdigit(cell.text.text[0]);
}

/* Whether an empty cell comes before a number. */
gboolean table_row_has_gap(const char *row);

/* Appends the row as a person would have typed it: without quotes or empty cells, and with 5 in
 * place of 5.0. For example, `"3",,5.0,p2` becomes `3;5 p2`. */
void table_row_normalize(const char *row, GString *out);
