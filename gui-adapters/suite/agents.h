/* Puts the examiner's questions to the agent, in several processes at once if that is wanted.
 *
 * Only what happens after `go` can count against the agent. If it does not get ready, if the host
 * runs short, or if we could not watch the clock, the question is asked again. */
#pragma once

#include "driver/engine.h"
#include "suite/console.h"

typedef struct {
  EngineSpec spec;
  Rules rules; /* Borrowed. */
  guint64 movetime_ms, concurrency;
} AgentSetup;

/* Runs the main loop until the examiner has ended. Fails if the agent cannot be kept running, or on
 * SIGINT, SIGTERM or SIGHUP. Either way, every answer that came has been submitted. */
gboolean agents_run(const AgentSetup *setup, Examiner *examiner, Console *console, GError **error);
