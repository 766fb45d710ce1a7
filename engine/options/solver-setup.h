/* Makes a solver that follows the engine's options. */
#pragma once

#include "options/options.h"
#include "solve/solver.h"

/* Returns a new solver for the options' rules, with their Threads, Hash and tables. The caller
 * frees it with solver_free. */
Solver *solver_new_from_options(const Options *options);

/* Gives an existing solver the options' Threads, Hash and folder of tables. */
void solver_set_resources(Solver *solver, const Options *options);
