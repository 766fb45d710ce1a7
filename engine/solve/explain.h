/* Puts a position and its solution into words for a person. Every function appends ASCII text to
 * `out`. Those that solve the position spend the solver's effort. */
#pragma once

#include "solve/solver.h"

/* Appends the rules, the position, the reasoning, the outcome and the moves to make, as whole lines
 * of which none is empty. */
void explain_position(Solver *solver, const Position *position, GString *out);

/* Appends only the lines that say why the solver's verdict is what it is, or nothing if the game is
 * over. */
void explain_reason(Solver *solver, const Position *position, const Verdict *verdict, GString *out);

/* Appends a phrase such as "take 2 from heap a, leaving 1", with no newline. The move must be legal
 * in `position`. */
void explain_move(const Rules *rules, const Position *position, const Move *move, GString *out);

/* The rest are building blocks for a Method's `tabulate` and `explain`. */

/* Appends a table of each heap's value in binary, with their nim-sum below. `column` is the heading
 * for the values in decimal, or NULL to leave those out because a heap is its own value. Appends
 * nothing if some value is unknown, or does not fit in 64 bits. */
void explain_table(Solver *solver, const Position *position, const char *column, GString *out);

/* Appends a line on what this nim-sum says about who wins. */
void explain_nimsum(guint64 sum, GString *out);
