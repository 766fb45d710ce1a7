/* Puts the examiner's questions to the agent, in several processes at once if that is wanted.
 *
 * Only what happens after `go` can count against the agent. If it does not get ready, if the host
 * runs short, or if we could not watch the clock, the question is asked again. So it is if the
 * agent says `info string unavailable`. failures.h decides which of its failures count. */
#pragma once

#include "driver/engine.h"
#include "suite/console.h"
#include "suite/failures.h"

typedef struct {
  EngineSpec spec;
  Rules rules; /* Borrowed. */
  guint64 movetime_ms, concurrency;
} AgentSetup;

/* Runs the main loop until the examiner has ended. Fails if the agent cannot be kept running or has
 * stopped working, or on SIGINT, SIGTERM or SIGHUP. Either way, every move that came has been
 * submitted. */
gboolean agents_run(const AgentSetup *setup, Examiner *examiner, Failures *failures,
                    Console *console, GError **error);
