/* Joins the cells of a row into a position as the protocol writes it. It refuses a row that would
 * parse, but that a spreadsheet may have made out of something else. */
#pragma once

#include "positions/table-record.h"

#define EMPTY_CELL_MESSAGE "a heap's cell is empty; write 0 for an empty heap"

/* What the file and the command line have shown about the rows. */
typedef struct {
  const TableRecord *heading; /* The heading of this row's cells, or NULL. */
  guint indent;               /* How many empty cells start every row. */
  gboolean has_commas;        /* Commas are known to separate heaps. */
  gboolean has_one_heap;      /* The last position had one heap. */
  gboolean is_literal;        /* The user says that every number is a heap. */
  gboolean offers_columns;    /* The user can say so, with --columns all. */
} RowContext;

/* Appends the position that these Cells of the record hold. `"3",5.0,,p2` gives `3;5 p2`, and
 * OpenSpiel's `(1): 3 5` gives `3 5 p2`. `out` must be empty. */
gboolean position_row_join(const TableRecord *record, const GArray *cells,
                           const RowContext *context, GString *out, GError **error);
