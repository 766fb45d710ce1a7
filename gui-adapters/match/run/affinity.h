/* Shares out the CPUs of -use-affinity among the games that are running. The two engines of a game
 * take turns to think, so they share one CPU. */
#pragma once

#include "driver/engine-pool.h"
#include "match/config/config.h"

typedef struct {
  GArray *cpus; /* In order of preference. It is empty without -use-affinity. */
} Affinity;

void affinity_init(Affinity *affinity, const Config *config);
void affinity_clear(Affinity *affinity);

/* Fails if -use-affinity lists a CPU that this process may not use. */
gboolean affinity_check(const Affinity *affinity, GError **error);

/* The CPU that the first game gets, or ANY_CPU. */
guint affinity_first_cpu(const Affinity *affinity);

/* Returns the first of the CPUs with the fewest games, or ANY_CPU. When the game ends, give it to
 * affinity_release. */
guint affinity_acquire(Affinity *affinity);
void affinity_release(Affinity *affinity, guint cpu);
