/* Draws a grid of values as an SVG picture of value against heap. */
#pragma once

#include "cli/plot/grid.h"
#include "solve/solver.h"

/* Appends the whole document. The period is marked if its length is not 0. */
void svg_write_plot(const Grid *grid, const Rules *rules, Period period, GString *out);
