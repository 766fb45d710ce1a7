/* `-slurm N`: the tournament as a Slurm job array, and a job after it that writes the report. Each
 * job runs the same command line again, with -shard or -report added. */
#pragma once

#include "match/config/plan.h"
#include "match/store/loader.h"

/* Submits the shards of which the folder still lacks games. */
gboolean slurm_submit(const Plan *plan, Loader *loader, char **argv, GError **error);
