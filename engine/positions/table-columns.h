/* The columns of a table that the user has named, with --columns or --keep. */
#pragma once

#include "positions/table-record.h"

/* The columns that one flag names. */
typedef struct {
  GPtrArray *names;
  guint *columns; /* For each name, its place in a row, from 0. */
} Selection;

/* It owns all its fields. Only the last two, which hold strings of UTF-8, are for callers. */
typedef struct {
  Selection heaps, kept;
  GArray *selected;
  GPtrArray *kept_names, *kept_cells;
} TableColumns;

/* Each list has names, or numbers from 1, between commas. If `heaps` is NULL, every column that is
 * not kept holds a heap. If `kept` is NULL, none is kept. */
TableColumns *table_columns_new(const char *heaps, const char *kept);
void table_columns_free(TableColumns *table);

/* Finds the columns in a record, or fails. Sets `by_name` if one was found by its name, which shows
 * that the record is the heading. The functions below need the columns to have been found. */
gboolean table_columns_find(TableColumns *table, const TableRecord *record, gboolean *by_name,
                            GError **error);

/* Sets `kept_names` from the heading, which may be NULL. A column with no name gets "column3". */
void table_columns_name_kept(TableColumns *table, const TableRecord *heading);

/* Sets `kept_cells` from the record, and returns the Cells that hold its position. */
const GArray *table_columns_select(TableColumns *table, const TableRecord *record);

/* Fails if the row's columns have shifted against the heading, which may be NULL, or if it is a
 * spreadsheet's row of totals. */
gboolean table_columns_check_row(const TableRecord *row, const TableRecord *heading,
                                 GError **error);
