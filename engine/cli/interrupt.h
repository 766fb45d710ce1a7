/* Turns Ctrl-C, SIGTERM and SIGHUP into a stop of the work, so that a long computation can save its
 * tables and say how far it got. The process still ends by that signal, as its parent expects. */
#pragma once

#include "solve/effort.h"

/* From now on, one of those signals stops `effort`. If the program has not ended a few seconds
 * later, as when nobody reads its output, it says how far it got and the signal ends it. */
void interrupt_watch(Effort *effort);

/* Whether such a signal has come. */
gboolean interrupt_has_come(void);

/* Forgets the effort. Call this before freeing it. */
void interrupt_forget_effort(void);

/* If such a signal has come, ends the process by it. */
void interrupt_finish(void);
