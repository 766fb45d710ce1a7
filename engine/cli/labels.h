/* The output of `solve --file`: one row of labels for each position, as TSV or as JSON Lines. */
#pragma once

#include "solve/solver.h"

typedef enum { LABELS_TSV, LABELS_JSON } LabelFormat;

/* Appends the line that names the columns. JSON Lines has none. */
void labels_write_header(LabelFormat format, GString *out);

/* Solves the position within the solver's current effort, and appends its row. */
void labels_write_row(LabelFormat format, Solver *solver, const Position *position, GString *out);

/* Appends the row for an input line that is not a position, so that rows and lines stay in step. */
void labels_write_error(LabelFormat format, GString *out);
