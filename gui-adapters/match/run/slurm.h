/* `-slurm N` submits the tournament as a Slurm job array, and then a job that writes the report.
 * Each job runs the same command line again, with -shard or -report added. */
#pragma once

#include "match/config/plan.h"
#include "match/store/loader.h"

/* Loads the games that are already in the folder, and submits only the shards that still lack some.
 * `argv` is our own command line. Prints the job IDs, and waits for the jobs only under sbatch's
 * --wait. On success `status` is the one to exit with, which may then be the verdict of -sprt-exit.
 */
gboolean slurm_submit(const Plan *plan, Loader *loader, char **argv, int *status, GError **error);
