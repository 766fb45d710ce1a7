/* Looks for the cause of an engine's failure in the host, its sandbox and its memory cap. */
#pragma once

#include "driver/transcript.h"

/* Adds what it finds to the failure, which becomes FAULT_SHORTAGE if the host is to blame.
 * `oom_kills` is as for shortage_find. A timeout is examined only if the engine `is_starting`. */
void diagnose_failure(Failure *failure, const Launch *launch, const Transcript *transcript,
                      guint64 oom_kills, gboolean is_starting);

/* Whether the engine has a memory cap, and its last words say that an allocation failed. */
gboolean diagnose_is_at_cap(const Launch *launch, const Transcript *transcript);
