/* Writes the export format of PGN. */
#pragma once

#include "pgn/record.h"
#include "solve/grade.h"

/* Appends the record's tags and comment around the moves of `history`, which `grader` has run. A
 * move that throws away a win carries $4. */
void pgn_write(const Record *record, const History *history, const Grader *grader, GString *out);
