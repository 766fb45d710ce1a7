/* The entrants while a match runs: the runner that has their engines, where each engine's lines
 * go, and what has gone wrong with each. A program in the pool has its entrant's index. */
#pragma once

#include "driver/runner.h"
#include "match/run/affinity.h"
#include "match/run/entrant-faults.h"
#include "match/run/outputs.h"

/* It borrows the config and the outputs, and must not move. */
typedef struct {
  const Config *config;
  Outputs *outputs;
  Runner *runner;        /* NULL except between roster_start and roster_stop. */
  EntrantFaults *faults; /* One for each entrant. */
  Affinity affinity;
  guint64 n_created; /* This numbers the engines for -debug. */
} Roster;

void roster_init(Roster *roster, const Config *config, Outputs *outputs);
void roster_clear(Roster *roster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roster, roster_clear)

gboolean roster_start(Roster *roster, GError **error);

/* Ends every engine. The end of its standard error goes into its entrant's faults. */
void roster_stop(Roster *roster);

/* Returns the note for an entrant that has no time limit, and has long owed an answer. */
char *roster_describe_wait(const Roster *roster, guint entrant, guint seconds);
