#include "options/solver-setup.h"

Solver *solver_new_from_options(const Options *options) {
  Solver *solver = solver_new(&options->rules);
  solver_set_resources(solver, options);
  return solver;
}

void solver_set_resources(Solver *solver, const Options *options) {
  Effort *effort = solver_effort(solver);
  /* The kernel's threads spin while they wait for each other, so each needs a processor. */
  effort->threads = 1;
  if (options->threads > 1)
    effort->threads = (guint)MIN(options->threads, g_get_num_processors());
  effort->memory_limit = (gsize)MIN(options->hash_mib << 20, G_MAXSSIZE);
  effort->table_folder = options->table_folder;
}
