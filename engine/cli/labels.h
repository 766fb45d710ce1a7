/* The rows that `solve --file` writes. */
#pragma once

#include "solve/solver.h"

typedef enum { LABELS_TSV, LABELS_JSON } LabelFormat;

void labels_write_header(LabelFormat format, GString *out);
void labels_write_row(LabelFormat format, Solver *solver, const Position *position, GString *out);
void labels_write_error(LabelFormat format, GString *out);
