/* Looks for the cause of an engine's failure in the host, its sandbox and its memory cap. */
#pragma once

#include "driver/transcript.h"

/* Returns a fuller text for a failed reply, which the caller frees, or NULL if there is nothing to
 * add. If the host is to blame, the reply's fault becomes FAULT_HOST. `oom_kills` is as for
 * shortage_find. A timeout is examined only if the engine `is_starting`. */
char *diagnose_failure(Reply *reply, const Launch *launch, const Transcript *transcript,
                       guint64 oom_kills, gboolean is_starting);

/* Whether the engine has a memory cap, and has written on standard output that it lacks memory. */
gboolean diagnose_cap_from_output(const Launch *launch, const Transcript *transcript);
