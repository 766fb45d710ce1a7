/* Tells a heading from a title and from a row, and says which of its columns are heaps. */
#pragma once

#include "positions/table-record.h"

/* Whether the record is `0,1,2` and so on, after this many empty cells. pandas heads columns that
 * have no names in that way, and leaves a cell empty above its index. */
gboolean heading_is_numbered(const TableRecord *record, guint n_empty);

/* Whether these Cells of the record are a title or a heading, and do not start as a position. */
gboolean heading_is_text(const TableRecord *record, const GArray *cells);

/* Whether two names side by side are single letters, or are like heap1. */
gboolean heading_names_heaps(const TableRecord *record);

/* How much a line of text looks like a heading. */
typedef enum {
  RANK_NONE,   /* It has two numbers in a row, or one in a cell, as a damaged row has. */
  RANK_SINGLE, /* It has one cell. */
  RANK_WORDS,  /* It has several words. It is a heading if a row has a cell for each. */
  RANK_TABLE,  /* It has several cells, or words that are in quotes or are names of heaps. */
} HeadingRank;
HeadingRank heading_rank(const TableRecord *record);

/* Whether the text names the cells of a first row that only spaces separate, and is no title. */
gboolean heading_fits(const TableRecord *heading, const TableRecord *row);

typedef enum { COLUMN_LABEL, COLUMN_HEAP, COLUMN_POSITION, COLUMN_UNKNOWN } ColumnKind;

/* Returns what each column of the heading holds, by its name. `cells` are those of its Cells that
 * may be heaps, which are lettered from a. The caller frees the array. */
ColumnKind *heading_classify(const TableRecord *heading, const GArray *cells);
