/* A line that a spreadsheet may have saved: its cells, and the heaps that they spell. */
#pragma once

#include "base/text.h"

#define CELL_ENDS ",;\t"

typedef struct {
  Word text; /* without quotes or blanks around it */
  gboolean quoted;
} Cell;

/* Walks the cells. Where nothing else parts any, blanks do. */
typedef struct {
  const char *at; /* NULL at the end */
  gboolean by_blanks;
} Cells;

Cells cells_of(const char *row);
gboolean cells_next(Cells *cells, Cell *cell);

static inline gboolean cell_is_number(Cell cell) {
  return cell.text.length > 0 && g_ascii_isdigit(cell.text.text[0]);
}

/* Appends the row without quotes, empty cells or the end of 5.0: as a person would have typed it.
 */
void table_row_tidy(const char *row, GString *out);
