/* A position and its solution in words, for a person. */
#pragma once

#include "solve/solver.h"

/* Whole lines of ASCII, none of them empty. */
void explain_position(Solver *solver, const Position *position, GString *out);

/* Just the sentences on why the outcome is what it is. */
void explain_reason(Solver *solver, const Position *position, GString *out);

/* "take 2 from heap a, leaving 1" */
void explain_move(const Position *position, const Move *move, GString *out);

/* For methods: each heap's value in binary, above their nim-sum. `column` heads the values, or is
 * NULL where a heap is its own value. */
void explain_table(Solver *solver, const Position *position, const char *column,
                   guint64 (*value_of)(Solver *solver, guint64 size), GString *out);

/* For methods: what the nim-sum says about who wins. */
void explain_nimsum(guint64 sum, GString *out);
